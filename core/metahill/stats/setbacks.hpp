#pragma once

#include "metahill/stats/analysis.hpp"
#include "metahill/stats/windows.hpp"

// Signs that a learner's headline figure flatters it, or that training harms it.
namespace metahill {

/// A loss that is both large and significant.
struct Setback {
  std::string name;  ///< of the series or the metric
  double before = 0, after = 0;
  Bin when;  ///< where `before` was measured, in the budget's unit
};

/// The headline's series in the last fifth of training, against its best earlier stretch.
[[nodiscard]] std::optional<Setback> setback_in_training(const Analysis& analysis, int cell);

/// The last evaluation against the best earlier one.
[[nodiscard]] std::optional<Setback> setback_in_evaluations(const Analysis& analysis, int cell);

/// The last evaluation against the live learner's headline.
[[nodiscard]] std::optional<Setback> setback_of_copy(const Analysis& analysis, int cell);

}  // namespace metahill
