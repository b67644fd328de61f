#pragma once

#include <cmath>
#include <functional>
#include <optional>

#include "metahill/results/store.hpp"
#include "metahill/stats/analysis.hpp"
#include "metahill/study/load.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {

/// A run whose episodes succeed after so many steps.
inline Run run_taking(const std::vector<int>& steps) {
  Run run;
  for (const int count : steps) run.episodes.push_back(Episode::of(count, Outcome::success));
  return run;
}

/// Results whose runs are written by the test, not played.
class ScriptedStudy {
 public:
  /// Gives a cell's run, or none. Metrics that come from its episodes or its last checkpoint are filled in.
  using Script = std::function<std::optional<Run>(int cell, int seed)>;

  ScriptedStudy(const std::string& study, const Script& script) : ScriptedStudy(parse_study(study), script) {}
  ScriptedStudy(const Plan& plan, const Script& script) : results(stored(plan, script)), analysis(results) {}

  const Sandbox box;
  const Results results;
  const Analysis analysis;

 private:
  [[nodiscard]] std::filesystem::path stored(Plan plan, const Script& script) const {
    // Learners that differ only in name would share their runs.
    for (Cell& cell : plan.cells) {
      if (cell.applicable) cell.job.key += std::to_string(cell.learner);
    }
    Store store(box.path("out"), plan);
    store->put_study(plan, {}, "a test");
    for (int cell = 0; cell < std::ssize(plan.cells); ++cell) {
      const Job& job = plan.cells[cell].job;
      for (int seed = 1; seed <= plan.seeds * (job.imported ? 2 : 1); ++seed) {
        if (std::optional<Run> run = script(cell, seed))
          store->put_run(job, pack(job, completed(job, seed, *run)));
      }
    }
    store->commit();
    return box.path("out");
  }

  static Run completed(const Job& job, int seed, Run run) {
    if (run.status != Status::ok) return failed_run(job, seed, run.message);
    run.seed = seed;
    for (const Episode episode : run.episodes) run.total_steps += episode.steps();
    run.series.resize(run.episodes.size() * job.series.size());
    run.metrics.resize(job.metrics.size(), NAN);
    for (Checkpoint& checkpoint : run.checkpoints) checkpoint.metrics.resize(job.metrics.size(), NAN);
    for (std::size_t i = 0; i < job.metrics.size(); ++i) {
      const Metric& metric = job.metrics[i];
      if (metric.from == Metric::From::evaluation) {
        run.metrics[i] = run.checkpoints.back().metrics[job.index_of(metric.series)];
      } else if (metric.from != Metric::From::measure) {
        run.metrics[i] = reduce(job, run, metric);
      }
    }
    return run;
  }
};

}  // namespace metahill::testing
