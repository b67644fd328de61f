#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "metahill/api/declarations.hpp"

namespace metahill {

struct Component {
  std::string type;
  Parameters parameters;
};

/// Tests of a copy of the learner: before training, every so often, and at the end.
struct Evaluation {
  int every = 0;     ///< episodes, where they are the budget
  int episodes = 0;  ///< that each copy plays; with 0 it is only measured
  std::optional<bool>
      learns;           ///< whether the copy, which is then discarded, may learn; by default as it needs
  int every_steps = 0;  ///< where steps are the budget

  [[nodiscard]] bool wanted() const { return every > 0 || every_steps > 0; }
};

/// A learner on an environment: with a seed, all that determines a run. Plain data, so it can be stored.
struct Job {
  Component environment, learner;
  int episodes = 500;  ///< with a budget of steps it equals them, as the most that a run can have
  std::uint64_t study_seed = 0;
  bool tuning = false;  ///< on the tuning seeds, which no reported run shares
  bool learns = true;
  Evaluation evaluation;
  std::string start_from;  ///< saved states that the runs start from, if any
  int steps = 0;           ///< a run's budget, in place of `episodes`; 0 for none
  bool imported = false;   ///< another tool played its runs, so they are not paired with ours

  // What the components said about it; Pairing fills these in.
  std::string form;               ///< of the learner, if it has several
  std::vector<std::string> told;  ///< the channels
  std::int64_t practice = 0;
  int first_update = 0;
  int groups = 1;
  std::string shared;  ///< Needs::shared
  Sampling sampling;
  bool tested_alike = true;          ///< an evaluation poses the task of training
  std::vector<std::string> classes;  ///< that predictions name
  std::vector<std::string> caveats;  ///< the world's and the learner's
  std::vector<Metric> metrics;       ///< the world's, the learner's, then those of the last evaluation
  std::vector<std::string> series;   ///< World::series, the return if it is summed, then Needs::series
  std::string headline, aside, curve, episode_noun;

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
  /// The metric that measures an evaluated copy as the headline measures the live learner; null if there is
  /// none.
  [[nodiscard]] const Metric* evaluated_headline() const {
    const Metric* live = metric(headline);
    for (const Metric& own : metrics) {
      if (live != nullptr && own.from == Metric::From::evaluation &&
          metric(own.series)->series == live->series)
        return &own;
    }
    return nullptr;
  }
};

}  // namespace metahill
