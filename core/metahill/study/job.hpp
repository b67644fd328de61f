#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "metahill/api/metrics.hpp"
#include "metahill/api/parameters.hpp"

namespace metahill {

struct Component {
  std::string type;
  Parameters parameters;
};

/// Tests of a copy of the learner: before training, every so many episodes, and at the end.
struct Evaluation {
  int every = 0;        ///< 0 for none
  int episodes = 0;     ///< that each copy plays; with 0 it is only measured
  bool learns = false;  ///< whether the copy, which is then discarded, may learn
};

/// A learner on an environment: with a seed, all that determines a run. Plain data, so it can be stored.
struct Job {
  Component environment, learner;
  int episodes = 500;
  std::uint64_t study_seed = 0;
  bool tuning = false;  ///< on the tuning seeds, which no reported run shares
  bool learns = true;
  Evaluation evaluation;
  std::string start_from;  ///< saved states that the runs start from, if any

  // What the components said about it; Pairing fills these in.
  std::vector<std::string> told;  ///< the channels
  std::int64_t practice = 0;
  int groups = 1;
  std::vector<std::string> caveats;  ///< the world's and the learner's
  std::vector<Metric> metrics;       ///< the world's, the learner's, then those of the last evaluation
  std::vector<std::string> series;   ///< World::series
  std::string headline, curve, episode_noun;

  std::string code;  ///< a digest of the code that plays it
  std::string key;   ///< runs are stored under it: equal keys give equal runs

  /// Runs of one group can share a batch of lanes.
  [[nodiscard]] int group_of(int seed) const { return (seed - 1) % groups; }
  /// Null if it has no such metric.
  [[nodiscard]] const Metric* metric(std::string_view name) const {
    const auto found = std::ranges::find(metrics, name, &Metric::name);
    return found == metrics.end() ? nullptr : &*found;
  }
  [[nodiscard]] std::size_t index_of(std::string_view name) const { return metric(name) - metrics.data(); }
};

}  // namespace metahill
