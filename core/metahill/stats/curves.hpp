#pragma once

#include "metahill/stats/survival.hpp"
#include "metahill/stats/windows.hpp"

namespace metahill {

/// How many points a plan's curves get: fewer where there are many cells.
[[nodiscard]] int points_for(const Plan& plan);

/// In place of a number of points: one for each episode, whatever the budget's unit.
constexpr int each_episode = 0;

struct Curve {
  bool evaluation = false;  ///< a metric of the copies, against their training; else a series
  bool in_steps = false;    ///< the bins count steps, not episodes
  std::string name;
  int runs = 0;  ///< those that are ok
  std::vector<Bin> bins;
  std::vector<Estimate> points;                  ///< NaN where no run has a value
  std::vector<std::vector<double>> single_runs;  ///< the first few, unless there is a point for each episode
};

/// The headline curve, the other series, then each evaluated metric. They run against steps if the job has a
/// budget of steps.
[[nodiscard]] std::vector<Curve> curves_of(const Results& results, const Job& job, int points);

/// Of all episodes of the job's runs, at times that grow by equal ratios. Empty unless its world measures
/// time-outs.
[[nodiscard]] std::vector<Survival::Step> survival_of(const Results& results, const Job& job);

}  // namespace metahill
