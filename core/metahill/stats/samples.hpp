#pragma once

#include "metahill/stats/running_mean.hpp"

namespace metahill {

/// One number for each run that has it, in the order of their seeds.
struct Sample {
  Design design;
  TestRows rows;
  std::vector<int> seeds;
  std::vector<double> values;

  /// Leaves out what is not finite.
  void add(int seed, double value);
};

/// The mean, with an interval inside the metric's bounds.
[[nodiscard]] Estimate mean_of(const Sample& sample, const Metric& metric = {});
/// The median, whose interval lies between two of the runs. It takes at least six.
[[nodiscard]] Estimate median_of(const Sample& sample);

/// Whether runs with the same seed can be set against each other.
[[nodiscard]] bool can_pair(const Sample& a, const Sample& b);
/// Of a - factor * b: over the seeds that both have if they can be paired, else of the two means.
[[nodiscard]] Inference difference_of(const Sample& a, const Sample& b, double factor = 1);
/// The ratio of the means. Its interval holds each factor at which that difference is not significant, and
/// there is none unless b's mean is significantly far from 0.
[[nodiscard]] Estimate ratio_of(const Sample& a, const Sample& b);

[[nodiscard]] double mean(std::span<const double> values);
[[nodiscard]] double median(std::vector<double> values);
/// The chance that a value from `a` exceeds one from `b`; a tie counts half.
[[nodiscard]] double probability_above(std::span<const double> a, std::vector<double> b);

}  // namespace metahill
