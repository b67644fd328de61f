// CSV, TSV and their kin.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "envs/table/layout.hpp"
#include "envs/table/opening.hpp"
#include "envs/table/source.hpp"
#include "envs/table/text.hpp"
#include "metahill/support/errors.hpp"

namespace metahill::table {
namespace {

bool says_total(std::string_view cell) {
  if (cell.ends_with(':')) cell.remove_suffix(1);
  return std::ranges::any_of(std::array<std::string_view, 4>{"total", "totals", "grand total", "sum"},
                             [&](std::string_view word) { return same_but_for_case(cell, word); });
}

class Delimited final : public Source {
 public:
  Delimited(LineReader& file, const ReadOptions& options) : Source(file) {
    if (!options.missing.empty()) notation.missing = options.missing;
    layout_ = find_layout(lines, options, notation);
    records_.emplace(lines, layout_.separator);
    format = layout_.separator == '\t' ? "tsv" : "csv";
    has_names = !layout_.header.empty();
    doubtful_marks = layout_.separator == ';' ? ",." : ",";
    name_columns();
  }

  void restart() override {
    lines.restart(layout_.lines_above_rows);
    notes = layout_.notes;
    total_is_a_value_ = false;
    waiting_ = false;
  }

  Cells next() override {
    if (!std::exchange(waiting_, false) && !advance()) return {};
    if (total_is_a_value_ || !says_total(records_->cells().front())) return checked_row();

    // Only the last row can be the totals, so look one row ahead.
    const std::size_t line = records_->first_line();
    held_text_.assign(records_->cells().begin(), records_->cells().end());
    if (!advance()) {
      notes.push_back(
          fmt::format("line {} ({}) is left out as a row of totals", line, excerpt(held_text_[0])));
      return {};
    }
    total_is_a_value_ = waiting_ = true;
    held_.assign(held_text_.begin(), held_text_.end());
    return checked(held_, line);
  }

 private:
  void name_columns() {
    std::map<std::string, int> uses;
    for (std::size_t column = 0; column < layout_.width; ++column) {
      columns.push_back({has_names ? normalised(layout_.header[column]) : "", column});
      ++uses[columns.back().name];
    }
    for (std::size_t column = 0; column < layout_.width; ++column) {
      std::string& name = columns[column].name;
      if (name.empty()) {
        name = fmt::format("column {}", column + 1);
      } else if (uses[name] > 1) {
        name += fmt::format(" (column {})", column + 1);
      }
    }
  }

  /// Moves to the next record that is neither a comment nor the header over again, as in joined files.
  bool advance() {
    while (records_->next()) {
      const Cells cells = records_->cells();
      if (cells.size() < layout_.width) {
        if (!is_remark(cells.front())) return true;
      } else if (has_names && std::ranges::equal(cells.first(layout_.width), layout_.header) &&
                 notation.kind_with_either_mark(cells[layout_.width - 1]) != CellKind::number) {
        notes.push_back(fmt::format("line {} is left out, as it repeats the header", records_->first_line()));
      } else {
        return true;
      }
    }
    return false;
  }

  [[nodiscard]] Cells checked_row() const { return checked(records_->cells(), records_->first_line()); }

  [[nodiscard]] Cells checked(Cells cells, std::size_t line) const {
    if (cells.size() < layout_.width ||
        !std::ranges::all_of(cells.subspan(layout_.width), &std::string_view::empty)) {
      lines.refuse(fmt::format("the row has {} values, but the table has {} columns, parted by {}. Fix the "
                               "row, or set 'separator'",
                               cells.size(), layout_.width,
                               layout_.separator == '\t' ? "tabs" : excerpt({&layout_.separator, 1})),
                   line);
    }
    return cells.first(layout_.width);
  }

  Layout layout_;
  std::optional<RecordReader> records_;
  std::vector<std::string> held_text_;
  std::vector<std::string_view> held_;
  bool waiting_ = false;  // the current record has not been handed out yet
  bool total_is_a_value_ = false;
};

}  // namespace

std::unique_ptr<Source> open_delimited(LineReader& lines, const ReadOptions& options) {
  return std::make_unique<Delimited>(lines, options);
}

}  // namespace metahill::table
