#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "metahill/api/channels.hpp"
#include "metahill/api/metrics.hpp"
#include "metahill/api/outcome.hpp"
#include "metahill/api/parameters.hpp"
#include "metahill/api/practice.hpp"

// What components say about themselves, before anything runs.
namespace metahill {

class Cache;

struct AboutLearner {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  std::vector<ActionKind> actions{ActionKind::vector, ActionKind::motors};
  /// The environment types on which the defaults were chosen. There it claims to beat `random`; elsewhere a
  /// cell that runs on the defaults is marked as untuned.
  std::vector<std::string> tuned_on;
  /// Several classes may register under one name, as forms of one family, if each names its form and takes
  /// other kinds of action. The world's kind of action then chooses.
  std::string form;
  bool searches_by_learning = false;  ///< it is stuck when frozen, so an evaluated copy may learn
  bool acts_by_chance = false;        ///< the baseline that `check` wants others to beat
};

struct AboutEnvironment {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;  ///< registration adds `max_steps`, and those of `control`
  int max_steps = 10'000;  ///< 0 if it depends on the parameters, so that World::max_steps gives it
  int episodes = 500;      ///< where the study gives no number
  bool control = true;     ///< whether it takes `sensor_noise`, `action_noise` and `delay`
};

/// What a learner needs, given its parameters and a world's offer.
struct Needs {
  Channels channels;
  bool next_percept = true;    ///< false saves the world work, if `learn` never reads Feedback::next
  bool teacher_first = false;  ///< to be told the correct action before acting, as only an oracle should
  std::int64_t practice = 0;   ///< practice moves: enforced as a budget, and reported beside the steps
  int groups = 1;              ///< runs fall into this many groups, each with its own shared data
  std::vector<Metric> metrics;
  std::string caveat;               ///< what a reader of this cell's results should know
  std::vector<std::string> series;  ///< what it logs with Feedback::log
  std::string shared;               ///< what the runs of a group share, such as "network"
  /// A run's weights fill the CPU's cache, so runs are faster one after another than in turns.
  bool fills_cache = false;
  bool state_alone = false;  ///< of its senses it reads only the state's number, so the vector may be empty
  int first_update = 0;      ///< the steps that pass before it learns anything
};

/// How far a world's runs rest on the same rows of data, and so are not independent trials.
struct Sampling {
  double test_to_training = 0;  ///< above 0, runs split the same rows anew, with this ratio of sizes
  bool fixed_test = false;      ///< all runs are tested on the same rows
  int round = 1;                ///< seeds should come in whole rounds of so many, as folds do
  /// Digests of the data that runs train on, of the data that they are tested on, and of the rule that
  /// divides it. With them, a saved state is never tested on rows that it has learned.
  std::string trained_on, tested_on, split;
};

/// An environment with its parameters settled.
struct World {
  std::string kind;  ///< picks the learners' presets: "arm", "grid", "table", "game", ...
  Offer offer;
  std::vector<Metric> metrics = control_metrics();
  /// The metric that ranks learners. By default it is late_steps or, if the world offers a reward,
  /// late_return.
  std::string headline;
  std::string curve;  ///< the series that the learning curve shows; by default steps or the return, likewise
  std::string episode_noun = "episode";
  int episodes = 0;                 ///< if its parameters fix their number
  std::vector<std::string> series;  ///< the values that `end_episode` gives for each episode
  std::string caveat;               ///< what a reader of its results should know
  Practice practice;
  std::shared_ptr<const void> data;  ///< whatever else `describe` worked out, for the instances
  std::string aside;  ///< the metric shown beside the headline; by default the time-outs, or else the last
  /// How an episode that lasts `max_steps` is recorded: balancing for so long is a success. A learner is
  /// always told of a time-out, as the world would have gone on.
  Outcome time_limit = Outcome::timeout;
  Sampling sampling;
  int max_steps = 0;  ///< its own limit, if it has one; the parameter of that name replaces it
  std::string code;   ///< a digest of any further code that its parameters bring in, such as a package
  /// If an evaluation poses another task than training does, a sentence that says so.
  std::string other_test;
  /// What no episode's return can pass, and so no interval of it.
  Parameter::Range returns{-std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  bool senses_may_be_empty = false;  ///< `observe` then gives the state alone; see Needs::state_alone

  template <class T>
  [[nodiscard]] const T& data_as() const {
    return *static_cast<const T*>(data.get());
  }
};

/// A learner's constructor argument. `parameters` and `offer` outlive the learner.
struct LearnerSetup {
  const Parameters& parameters;
  const Offer& offer;
  Cache& cache;
  std::uint64_t shared_seed;  ///< the same for all runs of a group, and whatever the parameters
  Practice practice;          ///< only while constructing
  bool frozen = false;        ///< it is a copy under test, which will never learn and so need not explore
};

/// An environment's constructor argument. `parameters` and `world` outlive the environment.
struct EnvironmentSetup {
  const Parameters& parameters;
  const World& world;
  Channels wanted;            ///< the other channels need not be computed
  bool evaluating;            ///< whether it tests a copy of the learner rather than trains it
  std::uint64_t shared_seed;  ///< the same for all of a study's runs
  bool tuning = false;        ///< a tuning run must not see a fixed test set
};

}  // namespace metahill
