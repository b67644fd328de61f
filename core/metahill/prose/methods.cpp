#include "metahill/prose/methods.hpp"

#include <numeric>

#include <fmt/format.h>

#include "metahill/prose/sentences.hpp"
#include "metahill/prose/tuning_notes.hpp"

namespace metahill {

std::string methods_paragraph(const Analysis& analysis) {
  const Plan& plan = analysis.plan;
  Texts worlds;
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    const Job* job = plan.any_job_on(e);
    if (job == nullptr) continue;
    worlds.push_back(fmt::format("on {}, a run has {} {}s and is measured by {} ({})",
                                 plan.environments[e].title, job->episodes, job->episode_noun, job->headline,
                                 job->metric(job->headline)->meaning));
  }
  const char* interval = plan.seeds < 5       ? "Student's t"
                         : plan.seeds <= 1000 ? "bootstrap-t, 2,048 resamples"
                                              : "Cornish-Fisher corrected t";
  return fmt::format(
      "Each learner was run {} times on each environment (study seed {}); {}. Runs with the same seed met "
      "the same tasks. {} "
      "The unit of analysis is the run. We report means with 95% intervals ({}). Differences are paired by "
      "seed and tested by a "
      "two-sided sign-flip test, Holm-adjusted within each environment and metric {}, at the 5% level. An "
      "episode that timed out "
      "counts as the time limit. {} runs diverged or failed; such runs are counted, and left out of means. "
      "Software: {}.",
      plan.seeds, plan.seed, some_of(worlds), tuning_methods(plan), interval,
      plan.reference ? "over the comparisons with " + plan.learners[*plan.reference].title : "over all pairs",
      std::accumulate(analysis.cells.begin(), analysis.cells.end(), 0,
                      [](int sum, const JobSummary& cell) { return sum + cell.failed; }),
      analysis.results.build());
}

}  // namespace metahill
