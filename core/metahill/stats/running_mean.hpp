#pragma once

#include "metahill/stats/inference.hpp"
#include "metahill/study/job.hpp"

namespace metahill {

/// What runs share, which makes them less than independent.
struct Design {
  int groups = 1;  ///< as Job::groups. With one, nothing can be told of what it shares
  /// Above 0, runs split the same rows anew, and the mean's variance is s^2 (1 / runs + overlap).
  double overlap = 0;
  bool fixed_test = false;  ///< all are tested on the same rows
  bool imported = false;    ///< their seeds are not ours
};

/// For that metric of the job; by default, for a figure of its training.
[[nodiscard]] Design design_of(const Job& job, const Metric& metric = {});

/// The held-out rows that a metric scores, which are themselves only a sample of the data.
struct TestRows {
  double count = 0;  ///< 0 if it scores none. Rows of unequal weight count as fewer
  /// With fixed test rows: how far each moves the mean of all runs. Empty where that is not known.
  std::vector<double> effects;

  /// The error that the choice of fixed test rows adds to a mean of `share`. Without `effects`, it is the
  /// most that it can be.
  [[nodiscard]] Inference error(double share) const;
};

/// The mean of one number from each run, in memory that does not grow with the runs.
class RunningMean {
 public:
  explicit RunningMean(const Design& design) : groups_(design.groups > 1 ? design.groups : 0) {}

  /// Leaves out what is not finite.
  void add(int seed, double value);

  /// Allows for groups and for splits of the same rows, but not for fixed test rows.
  [[nodiscard]] Inference inference(const Design& design) const;
  /// How many independent runs would tell as much.
  [[nodiscard]] double effective_runs(const Design& design) const;
  /// Allows for all that the runs share, and stays within the metric's bounds.
  [[nodiscard]] Estimate estimate(const Design& design, const Metric& metric,
                                  const TestRows& rows = {}) const;

 private:
  struct Group {
    int count = 0;
    double sum = 0;
  };

  [[nodiscard]] Inference as_independent() const;
  [[nodiscard]] Inference over_groups() const;

  int count_ = 0;
  bool zero_or_one_ = true;
  // Sums of powers of the distance from the first value, which keeps them small.
  double first_ = 0, sum_ = 0, squares_ = 0, cubes_ = 0;
  std::vector<Group> groups_;
};

/// The quantile of 95% intervals that do not estimate a spread: the normal one, or Student's over groups.
[[nodiscard]] double score_quantile(const Design& design);

}  // namespace metahill
