#pragma once

#include "metahill/study/plan.hpp"
#include "metahill/study/values.hpp"

namespace metahill {

/// The values that a study gives one parameter: one, or a sweep's, or a tuning grid's.
struct Axis {
  enum class Kind { fixed, sweep, tune };

  Kind kind = Kind::fixed;
  const Node* node = nullptr;
  std::string zip;  ///< axes with one label advance together
  std::vector<Setting> values;
};

/// `automatic_points` is the size of the grid for `{tune: auto}`. After a mistake it has no values.
[[nodiscard]] Axis read_axis(const Node& node, const Parameter& parameter, int automatic_points,
                             const ValueReader& reader);

/// Adds a mistake if zipped axes differ in length or in kind.
void check_zips(const std::vector<Axis>& axes, Mistakes& mistakes);

/// How many combinations `grid` would give.
[[nodiscard]] double grid_size(const std::vector<Axis>& axes, Axis::Kind kind);

/// Every combination of the axes of that kind, the last one changing fastest. With none, one empty one.
[[nodiscard]] std::vector<std::vector<Setting>> grid(const std::vector<Axis>& axes, Axis::Kind kind);

}  // namespace metahill
