#pragma once

#include "envs/table/table.hpp"
#include "metahill/api/parameters.hpp"

namespace metahill::table {

/// How to read a file: the `table` environment and `metahill table` take the same keys.
[[nodiscard]] std::vector<Parameter> reading_parameters();
[[nodiscard]] ReadOptions read_options(const Parameters& parameters);

}  // namespace metahill::table
