#pragma once

#include "metahill/stats/samples.hpp"
#include "metahill/stats/survival.hpp"

namespace metahill {

/// Episodes that make one point of a curve, from 1.
struct Bin {
  int first = 0, last = 0;
};

/// At most about `points` bins: single episodes at first, where learning is fastest, then wider ones.
[[nodiscard]] std::vector<Bin> bins_for(int episodes, int points);

/// How many points a plan's curves get: fewer where there are many cells.
[[nodiscard]] int points_for(const Plan& plan);

struct Curve {
  bool evaluation = false;  ///< a metric of the copies, against the episodes trained; else a series
  std::string name;
  int runs = 0;  ///< those that are ok
  std::vector<Bin> bins;
  std::vector<Estimate> points;
  std::vector<std::vector<double>> single_runs;  ///< the first few
};

/// The headline curve, the world's other series, then each evaluated metric. A run that ended early keeps its
/// last value.
[[nodiscard]] std::vector<Curve> curves_of(const Results& results, const Job& job, int points);

/// Of all episodes of the job's runs, at times that grow by equal ratios.
[[nodiscard]] std::vector<Survival::Step> survival_of(const Results& results, const Job& job);

}  // namespace metahill
