#pragma once

#include <span>
#include <stdexcept>
#include <string>

#include "envs/table/notation.hpp"

namespace metahill::table {

/// Says which value can be read in two ways, and which option settles it.
class AmbiguousValue : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Completes what is `known` of a column from some of its cells. It holds numbers, or dates, if at least half
/// of its different values look like them; a stray word is then a fault, and not a reason to make categories
/// of measurements. Throws AmbiguousValue.
[[nodiscard]] ColumnType infer_type(ColumnType known, std::span<const std::string> cells,
                                    const Notation& notation, DateOrder order);

}  // namespace metahill::table
