#pragma once

#include "metahill/results/results.hpp"
#include "metahill/stats/samples.hpp"
#include "metahill/study/imported.hpp"

namespace metahill {

/// Visits the reported runs that are ok.
void for_each_ok_run(const Results& results, const Job& job, Detail detail,
                     const std::function<void(const Run&)>& visit);

/// The metrics of a job's stored runs.
struct JobSummary {
  JobSummary() = default;
  JobSummary(const Results& results, const Job& job, int seeds);

  int runs = 0;
  int failed = 0;         ///< of those, how many are not ok
  int never_updated = 0;  ///< ok, but shorter than Job::first_update
  std::vector<int> failed_seeds;
  Texts failures;               ///< the first few: seed, status and cause
  std::vector<Sample> samples;  ///< for each of Job::metrics
  std::vector<Estimate> means;
};

/// Whether the job's evaluations give that metric.
[[nodiscard]] bool is_evaluated(const Job& job, const Metric& metric);

}  // namespace metahill
