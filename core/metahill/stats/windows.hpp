#pragma once

#include "metahill/stats/job_summary.hpp"

// A run's figures over a stretch of its training.
namespace metahill {

/// Episodes or steps of training, counted from 1.
struct Bin {
  std::int64_t first = 0, last = 0;
};

/// A job's budget, in steps if it has such a budget, and else in episodes.
[[nodiscard]] inline int budget_of(const Job& job) { return job.steps > 0 ? job.steps : job.episodes; }

/// The first metric that is a mean of the series, for its bounds; one with no name if there is none.
[[nodiscard]] Metric metric_of_series(const Job& job, std::string_view series);

/// The mean of a series over the episodes in each bin; the bins are in order. An episode that logged nothing
/// is left out, and a bin with no value is NaN. A run that its world ended early keeps its last value.
[[nodiscard]] std::vector<double> means_over_episodes(const Job& job, const Run& run, std::string_view series,
                                                      std::span<const Bin> bins);
/// Likewise over the episodes that lie wholly in each bin of steps. If none does, the bin has the value of
/// the last that has ended, or of the very first. Episodes that cross an edge tend to be long ones, so
/// counting them, or the one under way, would bias the curve; this rule does not. A series that is logged
/// only now and then must lose no value, so there each episode counts where it ends.
[[nodiscard]] std::vector<double> means_over_steps(const Job& job, const Run& run, std::string_view series,
                                                   std::span<const Bin> bins);

/// When copies are evaluated, in the budget's unit. Empty if they are not.
[[nodiscard]] std::vector<int> evaluation_times(const Job& job);
/// A metric in the run's evaluation with that index. A run that ended early keeps its last value.
[[nodiscard]] double evaluated(const Run& run, std::size_t evaluation, std::size_t metric);

/// An empty sample for that metric in an evaluation, of which no predictions are kept.
[[nodiscard]] Sample for_evaluations(const Sample& at_the_end);

/// Whether a run that ended early counts in later episodes, with its last value. Where the budget or a file's
/// end stopped it, nothing is known of those.
[[nodiscard]] inline bool keeps_last_value(const Job& job) { return job.steps == 0 && !job.imported; }

}  // namespace metahill
