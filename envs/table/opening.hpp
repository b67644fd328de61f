#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "envs/table/table.hpp"
#include "metahill/support/line_reader.hpp"

namespace metahill::table {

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

/// As the likeliest separator cuts them, unless `options` name one.
[[nodiscard]] Opening best_opening(LineReader& lines, const ReadOptions& options);

}  // namespace metahill::table
