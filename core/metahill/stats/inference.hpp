#pragma once

#include <optional>
#include <span>
#include <vector>

#include "metahill/stats/estimate.hpp"

namespace metahill {

/// The chance of a false discovery that every interval and test allows.
constexpr double significance_level = 0.05;

/// A mean or a difference of means, and how it would vary from study to study. Intervals, p-values and power
/// all come from this one model, so they cannot disagree: Student's t, with the side to which the runs are
/// skewed made longer. docs/statistics.md gives the formula and its simulations.
struct Inference {
  double value = no_value;
  int count = 0;               ///< of runs
  double variance = no_value;  ///< of the value; NaN if there are too few runs to tell
  double lasting = 0;          ///< the part of the variance that more seeds would not remove
  double third = 0;            ///< the value's third cumulant
  double freedom = 0;          ///< the variance's degrees of freedom

  /// It misses the true value with chance `level`.
  [[nodiscard]] Estimate interval(double level = significance_level) const;
  /// Two-sided, against a true value of 0: the level at which the interval ends at 0. Where all runs agree,
  /// the interval is a point, and this is the chance that so many agree in sign.
  [[nodiscard]] double p() const;
  /// The true size that a test at that level finds in 80% of such studies.
  [[nodiscard]] double detectable(double level) const;
  /// About how many runs would make the value seen here detectable; none if no study could have so many.
  [[nodiscard]] std::optional<int> runs_needed(double level) const;

  [[nodiscard]] Inference times(double factor) const;
  /// The sum with an independent one, whose degrees of freedom are Welch's.
  [[nodiscard]] Inference plus(const Inference& other) const;
};

/// Wilson's score interval for a share of so many trials, at the quantile z.
[[nodiscard]] Estimate wilson(double share, double trials, double z);

/// Holm's adjustment. `family` counts the tests, if there are more than were computed; the others are taken
/// to have p = 1, which errs on the safe side.
[[nodiscard]] std::vector<double> holm(std::span<const double> p_values, std::size_t family = 0);

}  // namespace metahill
