#include "metahill/support/row_reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "metahill/support/errors.hpp"
#include "metahill/support/text.hpp"

namespace metahill {
namespace {

bool says_total(std::string_view cell) {
  if (cell.ends_with(':')) cell.remove_suffix(1);
  return std::ranges::any_of(std::array<std::string_view, 4>{"total", "totals", "grand total", "sum"},
                             [&](std::string_view word) { return same_but_for_case(cell, word); });
}

/// What a file's numbers say about its decimal mark.
struct MarkEvidence {
  void add(std::string_view cell) {
    const std::size_t mark = cell.find_first_of(".,");
    if (mark == std::string_view::npos) return;
    const std::optional<Amount> with_point = read_amount(cell, '.'), with_comma = read_amount(cell, ',');
    if (!with_point || !with_comma) {
      points += with_point ? 1 : 0;
      commas += with_comma ? 1 : 0;
    } else if (const std::string_view unit = with_point->unit;
               cell[mark] == ',' && (unit == "$" || unit == "£") && cell.find(unit) < mark) {
      ++points;
    } else if (cell[mark] == ',' || points_may_group) {
      doubtful = cell;
    }
  }

  bool points_may_group = false;
  std::size_t points = 0, commas = 0;
  std::string doubtful;  ///< a number that reads both ways
};

}  // namespace

bool is_remark(std::string_view first_cell) {
  return first_cell == "#" || first_cell.starts_with("# ") || first_cell.starts_with("##") ||
         first_cell.starts_with("```");
}

RowReader::RowReader(LineReader& lines, RowLayout layout)
    : lines_(lines), layout_(std::move(layout)), records_(lines, layout_.separator) {
  restart();
}

void RowReader::restart() {
  lines_.restart(layout_.lines_above_rows);
  notes_.clear();
  total_is_a_value_ = waiting_ = false;
}

Cells RowReader::next() {
  if (!std::exchange(waiting_, false) && !advance()) return {};
  line_ = records_.first_line();
  if (total_is_a_value_ || !says_total(records_.cells().front())) return checked(records_.cells());

  // Only the last row can be the totals, so look one row ahead.
  held_text_.assign(records_.cells().begin(), records_.cells().end());
  if (!advance()) {
    notes_.push_back(
        fmt::format("line {} ({}) is left out as a row of totals", line_, excerpt(held_text_[0])));
    return {};
  }
  total_is_a_value_ = waiting_ = true;
  held_.assign(held_text_.begin(), held_text_.end());
  return checked(held_);
}

void RowReader::find_decimal_mark(std::span<const std::size_t> columns, Notation& notation,
                                  std::string_view fix) {
  constexpr std::size_t ample_evidence = 1000, ample_cells = 100'000;
  // Spreadsheets pair semicolons with a decimal comma, and may then write a thousand as 1.000. That would
  // pass for 1 wherever it came, so such a file is searched to its end.
  MarkEvidence evidence{.points_may_group = layout_.separator == ';'};
  std::size_t seen = 0;
  restart();
  for (Cells cells = next(); !cells.empty(); cells = next()) {
    for (const std::size_t column : columns) evidence.add(cells[column]);
    const std::size_t found = evidence.points + evidence.commas;
    seen += cells.size();
    if (found >= ample_evidence || (seen >= ample_cells && (found > 0 || !evidence.points_may_group))) break;
  }
  if (evidence.points + evidence.commas > 0) {
    notation.decimal = evidence.commas > evidence.points ? ',' : '.';
    notation.grouped = true;
  } else if (!evidence.doubtful.empty()) {
    lines_.refuse(fmt::format("cannot tell whether the mark in {} parts decimals or thousands; {}",
                              excerpt(evidence.doubtful), fix),
                  0);
  }
  restart();
}

bool RowReader::advance() {
  while (records_.next()) {
    const Cells cells = records_.cells();
    if (cells.size() < layout_.width) {
      if (!is_remark(cells.front())) return true;
    } else if (std::ranges::equal(cells.first(layout_.width), layout_.header) &&
               !is_amount(layout_.header.back())) {
      notes_.push_back(fmt::format("line {} is left out, as it repeats the header", records_.first_line()));
    } else {
      return true;
    }
  }
  return false;
}

Cells RowReader::checked(Cells cells) const {
  if (cells.size() < layout_.width ||
      !std::ranges::all_of(cells.subspan(layout_.width), &std::string_view::empty)) {
    lines_.refuse(
        fmt::format("the row has {} values, but the table has {} columns, parted by {}. Fix the row; "
                    "a value that holds the separator needs quotes",
                    cells.size(), layout_.width,
                    layout_.separator == '\t' ? "tabs" : excerpt({&layout_.separator, 1})),
        line_);
  }
  return cells.first(layout_.width);
}

}  // namespace metahill
