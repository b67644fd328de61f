#pragma once

#include "metahill/stats/comparison.hpp"
#include "metahill/stats/job_summary.hpp"

namespace metahill {

/// A learner across all environments.
struct Overall {
  int learner = 0;
  int environments = 0, runs = 0, failed = 0;
  /// Its win rate: the share of the other learners that it beats on the same seed, averaged over the
  /// environments. A tie counts half, and a failed run loses.
  Estimate score;
};

/// The statistics of a study. The unit is the run, never the episode.
class Analysis {
 public:
  /// With more learners than this, each is compared with the best alone.
  static constexpr std::size_t most_compared_in_pairs = 24;

  explicit Analysis(const Results& results);

  const Results& results;
  const Plan& plan;
  std::vector<JobSummary> cells;  ///< as in Plan::cells

  /// The environment's cells that have the metric, best first. One with failed runs comes after all without,
  /// as its mean is that of the survivors.
  [[nodiscard]] std::vector<int> ranking(std::size_t environment, const std::string& metric) const;
  /// Adjusted within the environment and metric. The best was picked by looking at all pairs, so comparisons
  /// with it are adjusted for all pairs.
  [[nodiscard]] std::vector<Comparison> comparisons(std::size_t environment, const std::string& metric) const;
  /// For the learners that ran everywhere, if there are several environments. Best first.
  [[nodiscard]] std::vector<Overall> overall() const;

  /// The names of all metrics on the environment, in order.
  [[nodiscard]] Texts metrics_on(std::size_t environment) const;
  [[nodiscard]] const Sample& sample(int cell, const std::string& metric) const;
  [[nodiscard]] const Estimate& mean(int cell, const std::string& metric) const;
  /// Whether a run failed, or tuning found no setting that works.
  [[nodiscard]] bool any_failure() const;
};

}  // namespace metahill
