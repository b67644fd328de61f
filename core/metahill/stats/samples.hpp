#pragma once

#include "metahill/results/results.hpp"
#include "metahill/stats/intervals.hpp"

namespace metahill {

/// One number for each run that has it, in the order of their seeds.
struct Sample {
  std::vector<int> seeds;
  std::vector<double> values;

  /// Leaves out what is not finite.
  void add(int seed, double value);
};

/// a - b, for the seeds that both have.
[[nodiscard]] std::vector<double> paired_differences(const Sample& a, const Sample& b);

/// The mean, with an interval inside the metric's bounds. Runs that each give 0 or 1 get Wilson's, which has
/// a width even if they all agree.
[[nodiscard]] Estimate estimate_of(const Sample& sample, const Metric& metric);

/// The metrics of a job's stored runs.
struct JobSummary {
  JobSummary() = default;
  JobSummary(const Results& results, const Job& job, int seeds);

  int runs = 0;
  int failed = 0;               ///< of those, how many are not ok
  Texts failures;               ///< the first few: seed, status and cause
  std::vector<Sample> samples;  ///< for each of Job::metrics
  std::vector<Estimate> means;
};

/// The metric that measures an evaluated copy as the headline measures the live learner; null if there is
/// none.
[[nodiscard]] const Metric* evaluated_headline(const Job& job);

/// Whether two means are equal but for rounding.
[[nodiscard]] bool tied(double a, double b);

/// Three significant digits or a whole number; "-" for NaN.
[[nodiscard]] std::string rounded(double value, int digits = 3);
/// "6.21 [6.18, 6.25]", with digits enough to tell the ends apart.
[[nodiscard]] std::string rounded(const Estimate& estimate);

}  // namespace metahill
