#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <csv.h>

#include "envs/table/lines.hpp"

namespace metahill::table {

using Cells = std::span<const std::string_view>;

/// Cuts lines into cells, each without its quotes and the spaces around it. Quotes follow RFC 4180, so a
/// record can span lines.
class Records {
 public:
  /// A space as `separator` stands for any run of spaces and tabs.
  Records(Lines& lines, char separator);
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;
  ~Records();

  /// Moves to the next record that has anything in it; false at the end of the file.
  bool next();

  /// Valid until the next record.
  [[nodiscard]] Cells cells() const { return cells_; }
  [[nodiscard]] std::size_t first_line() const { return first_line_; }

  /// Why the record could not be cut, if it could not. It then has one cell.
  [[nodiscard]] std::string_view fault() const { return fault_; }

 private:
  void cut_plain(std::string_view line);
  void cut_quoted(std::string_view line);
  void reset_parser();

  Lines& lines_;
  char separator_;
  csv_parser parser_{};
  std::vector<std::string_view> cells_;
  std::vector<std::uint32_t> ends_;
  std::string respaced_;
  std::string unquoted_;
  bool record_ended_ = false;
  std::string_view fault_;
  std::size_t first_line_ = 0;
};

}  // namespace metahill::table
