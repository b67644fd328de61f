#pragma once

#include <string>
#include <vector>

#include "envs/table/notation.hpp"
#include "envs/table/table.hpp"
#include "metahill/support/line_reader.hpp"

namespace metahill::table {

/// Where the table lies in a file of delimited text.
struct Layout {
  char separator = ',';
  std::size_t width = 0;
  std::vector<std::string> header;  ///< `width` names, or none
  std::size_t lines_above_rows = 0;
  std::vector<std::string> notes;
};

/// Works the layout out from the first records, as far as `options` leave it open.
[[nodiscard]] Layout find_layout(LineReader& lines, const ReadOptions& options, const Notation& notation);

}  // namespace metahill::table
