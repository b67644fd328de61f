#pragma once

#include "metahill/study/plan.hpp"
#include "metahill/study/values.hpp"

namespace metahill {

/// The values that a study gives one parameter: one, or a sweep's, or a tuning grid's.
struct Axis {
  enum class Kind { fixed, sweep, tune };

  Kind kind = Kind::fixed;
  std::string parameter;
  const Node* node = nullptr;
  std::string zip;  ///< axes with one label advance together
  std::vector<Setting> values;
  std::optional<Spacing> spacing;  ///< if they are not listed one by one
  bool is_length = false;          ///< a run's `episodes` or `steps`, rather than a component's parameter
  bool automatic = false;          ///< they come from the parameter's declaration
};

/// How many values a number takes where the study does not say.
struct Resolution {
  int points = 0;  ///< for `auto`
  int fine = 0;    ///< if a search picks among them: for `{tune: auto}`, and a tuned range with no `count`
};

/// After a mistake it has no values.
[[nodiscard]] Axis read_axis(const Node& node, const Parameter& parameter, Resolution resolution,
                             const ValueReader& reader);

/// The axis with the values that this declaration holds worth trying.
[[nodiscard]] Axis automatic_axis(Axis axis, const Parameter& parameter, Resolution resolution,
                                  const ValueReader& reader);

/// The axes of that kind that advance together, group by group.
[[nodiscard]] std::vector<std::vector<const Axis*>> zipped(const std::vector<Axis>& axes, Axis::Kind kind);

/// Adds a mistake if zipped axes differ in length or in kind.
void check_zips(const std::vector<Axis>& axes, Mistakes& mistakes);

/// How many combinations `grid` would give.
[[nodiscard]] double grid_size(const std::vector<Axis>& axes, Axis::Kind kind);

/// Every combination of the axes of that kind, the last one changing fastest. With none, one empty one.
[[nodiscard]] std::vector<std::vector<Setting>> grid(const std::vector<Axis>& axes, Axis::Kind kind);

}  // namespace metahill
