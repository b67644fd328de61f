#include "metahill/runner/imported_runs.hpp"

#include "metahill/api/cache.hpp"
#include "metahill/api/registry.hpp"
#include "metahill/study/imported.hpp"

namespace metahill {

void for_each_imported_run(const Plan& plan, const Cell& cell, const std::function<void(const Run&)>& visit) {
  const Job& job = cell.job;
  const World world =
      environment_type(job.environment.type).describe(job.environment.parameters, *plan.cache);
  int seed = 0;
  for (const LoggedRun* logged : logged_runs(job, plan.environments[cell.environment].name, *plan.cache)) {
    Run run{.seed = ++seed};
    for (const LoggedEpisode& episode : within_budget(*logged, job)) {
      // A log does not say how an episode ended.
      run.episodes.push_back(Episode::of(
          episode.steps, episode.steps == world.max_steps ? world.time_limit : Outcome::completed));
      if (!job.series.empty()) run.series.push_back(episode.total_reward);
      run.total_steps += episode.steps;
    }
    for (const Metric& metric : job.metrics) run.metrics.push_back(reduce(job, run, metric));
    visit(run);
  }
}

}  // namespace metahill
