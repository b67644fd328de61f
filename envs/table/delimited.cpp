// CSV, TSV and their kin.
#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "envs/table/opening.hpp"
#include "envs/table/source.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/row_reader.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

/// Tells titles and the header from the rows below them, and notes in the source what it leaves out.
class Survey {
 public:
  Survey(const Opening& opening, Source& source)
      : records_(opening.records), source_(source), numeric_(opening.usual_size) {
    layout_.separator = opening.separator;
    std::vector<int> balance(opening.usual_size);
    for (std::size_t index = 0; index < records_.size(); ++index) {
      const Record& record = records_[index];
      if (record.cells.size() != opening.usual_size) continue;
      for (std::size_t column = 0; column < opening.usual_size; ++column) {
        if (!record.cells[column].empty()) layout_.width = std::max(layout_.width, column + 1);
        const CellKind kind = kind_of(record.cells[column]);
        if (2 * index + 1 < records_.size() || kind == CellKind::missing) continue;
        numeric_[column] = (balance[column] += kind == CellKind::number ? 1 : -1) > 0;
      }
    }
  }

  RowLayout layout(std::optional<bool> has_header) && {
    std::size_t first = 0;
    while (first + 1 < records_.size() && is_title(first)) leave_out(first++, "a title");
    if (has_header ? *has_header : is_header(first)) {
      take_header(first++);
      while (first + 1 < records_.size() && continues_header(first))
        leave_out(first++, "a further row of the header");
    }
    if (first == records_.size()) source_.lines.refuse("the table has a header but no rows", 0);
    layout_.lines_above_rows = records_[first].line - 1;
    return std::move(layout_);
  }

 private:
  enum class CellKind { missing, number, text };

  [[nodiscard]] CellKind kind_of(std::string_view cell) const {
    return source_.notation.is_missing(cell) ? CellKind::missing
           : is_amount(cell)                 ? CellKind::number
                                             : CellKind::text;
  }

  /// How many of a record's cells are of this kind, among the columns of numbers.
  [[nodiscard]] std::size_t count(std::size_t index, CellKind kind) const {
    std::size_t total = 0;
    for (std::size_t column = 0; column < layout_.width; ++column) {
      if (numeric_[column] && kind_of(records_[index].cell(column)) == kind) ++total;
    }
    return total;
  }

  [[nodiscard]] std::size_t occurrences_below(std::size_t index, std::size_t column) const {
    const std::string value = folded(records_[index].cell(column));
    return std::count_if(records_.begin() + index + 1, records_.end(),
                         [&](const Record& other) { return folded(other.cell(column)) == value; });
  }

  [[nodiscard]] std::size_t values_below(std::size_t index, std::size_t column) const {
    std::set<std::string_view> values;
    for (const Record& record : std::span(records_).subspan(index + 1)) values.insert(record.cell(column));
    return values.size();
  }

  /// How many of a record's text cells turn up again in their columns.
  [[nodiscard]] std::size_t recurring(std::size_t index) const {
    std::size_t total = 0;
    for (std::size_t column = 0; column < layout_.width; ++column) {
      if (numeric_[column] || records_[index].cell(column).empty()) continue;
      if (occurrences_below(index, column) > 0) ++total;
    }
    return total;
  }

  /// Whether a record has words where rows have numbers, and nothing that rows have.
  [[nodiscard]] bool is_wordy(std::size_t index) const {
    return count(index, CellKind::text) > 0 && count(index, CellKind::number) == 0 && recurring(index) == 0;
  }

  /// Whether a record under the header holds units, questions or the like. Where no column of numbers can
  /// tell, it must have words of its own in two columns of categories, or in one if it is blank elsewhere.
  [[nodiscard]] bool continues_header(std::size_t index) const {
    if (count(index, CellKind::number) > 0 || recurring(index) > 0) return false;
    std::size_t strangers = 0;
    bool blank = records_[index].filled() == 1;
    for (std::size_t column = 0; column < layout_.width; ++column) {
      const bool repeats = 2 * values_below(index, column) <= records_.size() - index - 1;
      strangers += repeats && !source_.notation.is_missing(records_[index].cell(column)) ? 1 : 0;
      blank = blank || (numeric_[column] && records_[index].cell(column).empty());
    }
    return count(index, CellKind::text) > 0 || strangers > (blank ? 0 : 1);
  }

  [[nodiscard]] bool is_title(std::size_t index) const {
    const Record& record = records_[index];
    const bool opens_with_number = kind_of(record.cell(0)) == CellKind::number;
    const bool narrow = record.cells.size() + 1 < layout_.width || record.cells.size() == 1;
    if (narrow) return !opens_with_number && (numeric_[0] || occurrences_below(index, 0) == 0);
    if (is_remark(record.cell(0)) && record.cells.size() != numeric_.size()) return true;
    if (count(index, CellKind::number) > 0 || recurring(index) > 0) return false;
    // Names for groups of columns stand above a fuller header.
    return record.filled() == 1 ||
           (is_wordy(index + 1) && records_[index + 1].distinct() > record.distinct());
  }

  [[nodiscard]] bool is_header(std::size_t index) {
    if (records_.size() == index + 1) return count(index, CellKind::number) == 0;
    const std::size_t words = count(index, CellKind::text);
    const std::size_t numbers = count(index, CellKind::number);
    if (words > 0 && numbers == 0 && (words > 1 || recurring(index) == 0)) return true;
    if (words > 0) refuse_header(index, "it has words where the rows below have numbers, but not only");
    if (counts_columns(index)) {
      source_.notes.push_back(
          fmt::format("line {} numbers the columns, so it is taken as the header; if it is "
                      "a row, set 'header' to false",
                      records_[index].line));
      return true;
    }
    if (numbers == 0) {
      const std::size_t again = recurring(index);
      if (again > 0 && 2 * again < records_[index].filled()) {
        refuse_header(index, "some of its words come up again below, but most do not");
      }
      return again == 0;
    }
    for (std::size_t column = 0; column < layout_.width; ++column) {
      if (numeric_[column] || !is_lone_category(index, column)) continue;
      refuse_header(index, fmt::format("it has numbers, but no row below has {}",
                                       excerpt(records_[index].cell(column))));
    }
    return false;
  }

  /// Whether a record reads 0, 1, 2, ..., as pandas names columns that have no names.
  [[nodiscard]] bool counts_columns(std::size_t index) const {
    const Record& record = records_[index];
    const std::size_t unnamed = record.cell(0).empty() ? 1 : 0;
    for (std::size_t column = unnamed; column < layout_.width; ++column) {
      if (record.cell(column) != std::to_string(column - unnamed)) return false;
    }
    return layout_.width > 2 && records_.size() >= enough_records;
  }

  /// Whether a cell's text comes up once only, in a column that has few values.
  [[nodiscard]] bool is_lone_category(std::size_t index, std::size_t column) const {
    return enough_records * values_below(index, column) <= records_.size() &&
           !source_.notation.is_missing(records_[index].cell(column)) &&
           occurrences_below(index, column) == 0;
  }

  void take_header(std::size_t index) {
    const Record& record = records_[index];
    std::vector<std::string>& names = layout_.header = record.cells;
    if (names.front().starts_with("# ")) names.front().erase(0, 2);  // as NumPy writes it
    if (layout_.separator == ' ' && names.front() == "#" && names.size() > layout_.width) {
      names.erase(names.begin());
    }
    if (names.size() + 1 == layout_.width && names_rows(index + 1)) names.emplace(names.begin());
    while (names.size() > layout_.width && names.back().empty()) names.pop_back();
    if (names.size() != layout_.width) {
      source_.lines.refuse(
          fmt::format("the header has {} names, but the rows have {} values; if it is a title, set "
                      "'skip'",
                      names.size(), layout_.width),
          record.line);
    }
  }

  /// Whether the first column numbers the rows, for which R writes no name.
  [[nodiscard]] bool names_rows(std::size_t first) const {
    for (std::size_t index = first; index < records_.size(); ++index) {
      if (records_[index].cell(0) != std::to_string(index - first + 1)) return false;
    }
    return true;
  }

  void leave_out(std::size_t index, std::string_view as) {
    const Record& record = records_[index];
    if (is_remark(record.cell(0))) return;
    const std::string& text = *std::ranges::find_if_not(record.cells, &std::string::empty);
    source_.notes.push_back(fmt::format("line {} ({}) is left out as {}", record.line, excerpt(text), as));
  }

  [[noreturn]] void refuse_header(std::size_t index, std::string_view doubt) const {
    source_.lines.refuse(
        fmt::format("cannot tell whether this line is the header: {}. Set 'header' to true or false, or "
                    "'skip' to the number of lines above the table",
                    doubt),
        records_[index].line);
  }

  static constexpr std::size_t enough_records = 10;

  const std::vector<Record>& records_;
  Source& source_;
  std::vector<bool> numeric_;  // judged by the later half of the records
  RowLayout layout_;
};

class Delimited final : public Source {
 public:
  Delimited(LineReader& file, const ReadOptions& options) : Source(file), rows_(file, survey(options)) {
    const RowLayout& layout = rows_.layout();
    format = layout.separator == '\t' ? "tsv" : "csv";
    has_names = !layout.header.empty();
    std::map<std::string, int> uses;
    for (std::size_t position = 0; position < layout.width; ++position) {
      columns.push_back({has_names ? normalised(layout.header[position]) : "", position});
      ++uses[columns.back().name];
    }
    for (Column& column : columns) {
      if (column.name.empty()) {
        column.name = fmt::format("column {}", column.position + 1);
      } else if (uses[column.name] > 1) {
        column.name += fmt::format(" (column {})", column.position + 1);
      }
    }
  }

  void restart() override { rows_.restart(); }
  Cells next() override { return rows_.next(); }
  [[nodiscard]] std::vector<std::string> notes_on_rows() const override { return rows_.notes(); }

  void settle_decimal_mark(const std::vector<Column>& among) override {
    std::vector<std::size_t> positions;
    for (const Column& column : among) {
      if (!column.is_text()) positions.push_back(column.position);
    }
    if (!notation.grouped)
      rows_.find_decimal_mark(positions, notation, R"(set 'decimal' to the decimal mark, "." or ",")");
  }

 private:
  RowLayout survey(const ReadOptions& options) {
    notation = {options.decimal.value_or('.'), options.decimal.has_value()};
    if (!options.missing.empty()) notation.missing = options.missing;
    return Survey(best_opening(lines, options), *this).layout(options.header);
  }

  RowReader rows_;
};

}  // namespace

std::unique_ptr<Source> open_delimited(LineReader& lines, const ReadOptions& options) {
  return std::make_unique<Delimited>(lines, options);
}

}  // namespace metahill::table
