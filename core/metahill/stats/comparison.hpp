#pragma once

#include "metahill/stats/samples.hpp"

namespace metahill {

/// The one verdict on a difference, which rankings, exports and `expect` all show.
struct Comparison {
  int a = 0, b = 0;  ///< indices into Plan::cells
  bool paired = true;
  Inference inference;         ///< of a - b
  double least = 0, most = 0;  ///< what that difference can be
  double improvement = 0.5;    ///< the chance that a run of a is better than a run of b
  double p = 1;

  // What `decide` fills in.
  double p_adjusted = 1;
  double confidence = 1 - significance_level;
  Estimate difference;  ///< at that confidence: it excludes 0 exactly when it is established

  /// Whether it is significant.
  [[nodiscard]] bool established() const { return p_adjusted < significance_level; }
  [[nodiscard]] bool tie() const { return difference.value == 0; }
  /// The size of difference that this study would find four times in five. NaN if it cannot tell.
  [[nodiscard]] double detectable() const { return inference.detectable(1 - confidence); }
  /// About how many seeds a fresh study would need to find the difference seen here as often; none if no
  /// number would do.
  [[nodiscard]] std::optional<int> seeds_needed() const { return inference.runs_needed(1 - confidence); }
  /// b against a.
  [[nodiscard]] Comparison reversed() const;
};

/// "-3.1 [-7.0, 0.9]", followed by "at 98.3%" if the confidence is not 95%.
[[nodiscard]] std::string rounded(const Comparison& comparison);

/// The difference a - b of two metrics. It has no verdict until `decide` has seen it.
[[nodiscard]] Comparison compare(const Sample& a, const Metric& of_a, const Sample& b, const Metric& of_b);

/// Adjusts for a family of so many comparisons, of which these were computed.
void decide(std::span<Comparison> comparisons, std::size_t family);

}  // namespace metahill
