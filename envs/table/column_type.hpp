#pragma once

#include <span>
#include <string>

#include "envs/table/source.hpp"

namespace metahill::table {

/// Completes what is known of a column from some of its cells. It holds numbers, or dates, if at least half
/// of its different values look like them; a stray word is then a fault, and not a reason to make categories
/// of measurements. Refuses the file if its dates read in two ways.
[[nodiscard]] ColumnType infer_type(const Column& column, std::span<const std::string> cells,
                                    const Source& source, const ReadOptions& options);

}  // namespace metahill::table
