#pragma once

#include <span>
#include <string>
#include <vector>

#include "metahill/support/notation.hpp"
#include "metahill/support/record_reader.hpp"

namespace metahill {

/// Where the rows lie in a file of delimited text.
struct RowLayout {
  char separator = ',';
  std::size_t width = 0;
  std::vector<std::string> header;  ///< `width` names, or none
  std::size_t lines_above_rows = 0;
};

/// Whether a record with too few cells for a row is a comment or a Markdown fence.
[[nodiscard]] bool is_remark(std::string_view first_cell);

/// The rows of delimited text, without remarks, the header over again (as in joined files), or a last row of
/// totals. Throws InputError.
class RowReader {
 public:
  RowReader(LineReader& lines, RowLayout layout);

  /// Goes back to the first row.
  void restart();

  /// The next row, with a cell for each column, or no cells at the end. Valid until the next call.
  Cells next();

  /// Gives `notation` the decimal mark that these columns' numbers show: 1,5 and 0.125 and $1,250 do, but
  /// 1,250 does not. If only numbers such as that one have a mark, refuses the file with the advice `fix`.
  void find_decimal_mark(std::span<const std::size_t> columns, Notation& notation, std::string_view fix);

  [[nodiscard]] const RowLayout& layout() const { return layout_; }
  /// Where the last row began.
  [[nodiscard]] std::size_t line() const { return line_; }
  /// On what was left out since the first row.
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  bool advance();
  [[nodiscard]] Cells checked(Cells cells) const;

  LineReader& lines_;
  RowLayout layout_;
  RecordReader records_;
  std::size_t line_ = 0;
  std::vector<std::string> notes_;
  std::vector<std::string> held_text_;
  std::vector<std::string_view> held_;
  bool waiting_ = false;  // the current record has not been handed out yet
  bool total_is_a_value_ = false;
};

}  // namespace metahill
