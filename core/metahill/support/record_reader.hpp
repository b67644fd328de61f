#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metahill/support/line_reader.hpp"

namespace metahill {

using Cells = std::span<const std::string_view>;

/// Cuts delimited text into records of cells, each without its quotes and the spaces around it. Quotes follow
/// RFC 4180, so a record can span lines; a quote that does not open its cell, as in 5'10", is plain text.
///     LineReader lines(path);
///     for (RecordReader records(lines, ','); records.next();) use(records.cells());
class RecordReader {
 public:
  /// A space as `separator` stands for any run of spaces and tabs.
  RecordReader(LineReader& lines, char separator) : lines_(lines), separator_(separator) {}

  /// Moves to the next record that has anything in it; false at the end of the file. Throws InputError if its
  /// quotes are wrong.
  bool next();
  /// As `next`, but a record whose quotes are wrong has no cells. For trying a separator out.
  bool try_next();

  /// Valid until the next record.
  [[nodiscard]] Cells cells() const { return cells_; }
  [[nodiscard]] std::size_t first_line() const { return first_line_; }

 private:
  void cut_plain(std::string_view line);
  void cut_quoted(std::string_view rest);
  bool take_quoted(std::string_view& rest);

  LineReader& lines_;
  char separator_;
  std::vector<std::string_view> cells_;
  std::vector<std::uint32_t> ends_;  // of the cells in `unquoted_`
  std::string respaced_;
  std::string unquoted_;
  std::string_view fault_;
  std::size_t first_line_ = 0;
};

}  // namespace metahill
