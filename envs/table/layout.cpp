#include "envs/table/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "envs/table/text.hpp"
#include "metahill/support/errors.hpp"

namespace metahill::table {
namespace {

struct Record {
  std::size_t line = 0;
  std::vector<std::string> cells;

  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells.size() ? std::string_view(cells[column]) : "";
  }
  [[nodiscard]] std::size_t filled() const { return cells.size() - std::ranges::count(cells, ""); }
  [[nodiscard]] std::size_t distinct() const {
    std::set<std::string_view> values(cells.begin(), cells.end());
    return values.size() - values.count("");
  }
};

/// The first records of a file, as one separator cuts them.
struct Opening {
  char separator = ',';
  std::vector<Record> records;
  std::size_t usual_size = 0;  ///< the commonest number of cells, of two or more
  double regularity = 0;       ///< the share of records with that many
  double legibility = 0;       ///< the share of their cells that are numbers
};

Opening read_opening(LineReader& lines, std::size_t skipped, char separator, const Notation& notation) {
  constexpr std::size_t most_records = 200;
  constexpr std::size_t most_cells = 200'000;
  Opening opening{separator};
  lines.restart(skipped);
  RecordReader records(lines, separator);
  std::map<std::size_t, std::size_t> sizes;
  std::size_t cells = 0;
  std::size_t remarks = 0;
  while (opening.records.size() < most_records && (cells < most_cells || opening.records.size() < 5) &&
         records.try_next()) {
    if (records.cells().size() > limits::columns) {
      if (separator == ' ') break;
      lines.refuse(fmt::format("the table has more than the limit of {} columns", limits::columns));
    }
    for (const std::string_view cell : records.cells()) require_unicode(lines, cell);
    opening.records.push_back({records.first_line(), {records.cells().begin(), records.cells().end()}});
    if (records.cells().empty()) opening.records.back().cells = {"\""};  // its quotes are wrong
    cells += records.cells().size();
    if (is_remark(opening.records.back().cells.front())) {
      ++remarks;
    } else if (records.cells().size() > 1) {
      ++sizes[records.cells().size()];
    }
  }
  std::size_t usual_count = 0;
  for (const auto& [size, count] : sizes) {
    if (count >= usual_count) std::tie(opening.usual_size, usual_count) = std::pair(size, count);
  }
  if (usual_count == 0) return opening;
  std::size_t numbers = 0;
  for (const Record& record : opening.records) {
    if (record.cells.size() != opening.usual_size) continue;
    numbers += std::ranges::count(record.cells, CellKind::number,
                                  [&](const auto& cell) { return notation.kind_with_either_mark(cell); });
  }
  opening.regularity = static_cast<double>(usual_count) / (opening.records.size() - remarks);
  opening.legibility = static_cast<double>(numbers) / (usual_count * opening.usual_size);
  return opening;
}

/// Whether the separator already parts numbers throughout, so that spaces beside it, as in "1, 2", are only
/// padding.
bool padded(const Opening& opening) { return opening.regularity > 0.5 && opening.legibility >= 0.4; }

/// Tries each separator. In "5,1;3,5" both marks give regular rows, but only the semicolon leaves numbers.
Opening best_opening(LineReader& lines, const ReadOptions& options, const Notation& notation) {
  std::size_t skipped = options.skip;
  std::string candidates = "\t;|,";
  lines.restart(skipped);
  std::string first(lines.next().value_or(""));
  std::erase(first, '"');
  if (first.starts_with("sep=") && first.size() == 5) {  // Excel's way to name the separator
    candidates = first.back();
    ++skipped;
  }
  if (options.separator) candidates = *options.separator;

  const auto merit = [](const Opening& opening) { return opening.regularity * (1 + opening.legibility); };
  Opening best = read_opening(lines, skipped, candidates.front(), notation);
  const auto consider = [&](char separator) {
    Opening other = read_opening(lines, skipped, separator, notation);
    if (merit(other) > merit(best)) best = std::move(other);
  };
  std::ranges::for_each(candidates.substr(1), consider);
  if (candidates.size() > 1 && best.regularity < 1 && !padded(best)) consider(' ');

  if (best.records.empty()) lines.refuse("the file is empty", 0);
  if (best.usual_size == 0) {
    lines.refuse("found one column only, and a table needs a label and a feature; set 'separator'", 0);
  }
  return best;
}

/// Tells titles, the header and a row of units from the rows below them.
class Survey {
 public:
  Survey(const Opening& opening, const LineReader& lines, const Notation& notation)
      : records_(opening.records), lines_(lines), notation_(notation), numeric_(opening.usual_size) {
    layout_.separator = opening.separator;
    std::vector<int> balance(opening.usual_size);
    for (std::size_t index = 0; index < records_.size(); ++index) {
      const Record& record = records_[index];
      if (record.cells.size() != opening.usual_size) continue;
      for (std::size_t column = 0; column < opening.usual_size; ++column) {
        if (!record.cells[column].empty()) layout_.width = std::max(layout_.width, column + 1);
        const CellKind kind = notation.kind_with_either_mark(record.cells[column]);
        if (2 * index + 1 < records_.size() || kind == CellKind::missing) continue;
        numeric_[column] = (balance[column] += kind == CellKind::number ? 1 : -1) > 0;
      }
    }
  }

  Layout layout(std::optional<bool> has_header) && {
    std::size_t first = 0;
    while (first + 1 < records_.size() && is_title(first)) leave_out(first++, "a title");
    if (has_header ? *has_header : is_header(first)) {
      take_header(first++);
      if (first + 1 < records_.size() && is_wordy(first)) leave_out_units(first++);
    }
    if (first == records_.size()) lines_.refuse("the table has a header but no rows", 0);
    layout_.lines_above_rows = records_[first].line - 1;
    return std::move(layout_);
  }

 private:
  /// How many of a record's cells are of this kind, among the columns of numbers.
  [[nodiscard]] std::size_t count(std::size_t index, CellKind kind) const {
    std::size_t total = 0;
    for (std::size_t column = 0; column < layout_.width; ++column) {
      if (numeric_[column] && notation_.kind_with_either_mark(records_[index].cell(column)) == kind) ++total;
    }
    return total;
  }

  [[nodiscard]] std::size_t occurrences_below(std::size_t index, std::size_t column) const {
    const std::string value = folded(records_[index].cell(column));
    return std::count_if(records_.begin() + index + 1, records_.end(),
                         [&](const Record& other) { return folded(other.cell(column)) == value; });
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

  [[nodiscard]] bool is_title(std::size_t index) const {
    const Record& record = records_[index];
    const bool opens_with_number = notation_.kind_with_either_mark(record.cell(0)) == CellKind::number;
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
      layout_.notes.push_back(
          fmt::format("line {} numbers the columns, so it is taken as the header; if it is "
                      "a row, set 'header' to no",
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
    std::set<std::string_view> values;
    for (std::size_t below = index + 1; below < records_.size(); ++below) {
      values.insert(records_[below].cell(column));
    }
    return enough_records * values.size() <= records_.size() &&
           !notation_.is_missing(records_[index].cell(column)) && occurrences_below(index, column) == 0;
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
      lines_.refuse(fmt::format("the header has {} names, but the rows have {} cells; if it is a title, set "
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

  void leave_out_units(std::size_t index) {
    if (records_[index].distinct() >= records_[index - 1].distinct()) {
      lines_.refuse("this line and the one above could each be the header; delete one, or set 'skip'",
                    records_[index].line);
    }
    leave_out(index, "a row of units");
  }

  void leave_out(std::size_t index, std::string_view as) {
    const Record& record = records_[index];
    if (is_remark(record.cell(0))) return;
    const std::string& text = *std::ranges::find_if_not(record.cells, &std::string::empty);
    layout_.notes.push_back(fmt::format("line {} ({}) is left out as {}", record.line, excerpt(text), as));
  }

  [[noreturn]] void refuse_header(std::size_t index, std::string_view doubt) const {
    lines_.refuse(
        fmt::format("cannot tell whether this line is the header: {}. Set 'header' to yes or no, or "
                    "'skip' to the number of lines above the table",
                    doubt),
        records_[index].line);
  }

  static constexpr std::size_t enough_records = 10;

  const std::vector<Record>& records_;
  const LineReader& lines_;
  const Notation& notation_;
  std::vector<bool> numeric_;  // judged by the later half of the records
  Layout layout_;
};

}  // namespace

Layout find_layout(LineReader& lines, const ReadOptions& options, const Notation& notation) {
  const Opening opening = best_opening(lines, options, notation);
  return Survey(opening, lines, notation).layout(options.header);
}

bool is_remark(std::string_view first_cell) {
  return first_cell == "#" || first_cell.starts_with("# ") || first_cell.starts_with("##") ||
         first_cell.starts_with("```");
}

}  // namespace metahill::table
