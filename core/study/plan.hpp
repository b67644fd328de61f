#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "metahill/study/expectation.hpp"
#include "metahill/study/job.hpp"
#include "metahill/study/plugins.hpp"

namespace metahill {

class Cache;

/// A parameter's value at one point of a sweep or a tuning grid.
struct Setting {
  std::string parameter;
  Value value;
};

/// A learner or an environment as the study names it, after sweeps are expanded.
struct Entry {
  std::string name;    ///< unique in the study: "alvis[gain=0.5]"
  std::string title;   ///< in figures
  std::string family;  ///< the name before the sweep: "alvis"
  std::string type;
  std::vector<Setting> swept;
};

/// One point of a tuning grid.
struct Candidate {
  std::vector<Setting> values;
  Job trial;     ///< on the tuning seeds
  Job reported;  ///< what the cell runs if it wins
};

struct Tuning {
  std::string metric;
  int seeds = 0;
  std::vector<Candidate> candidates;
  std::optional<int> winner;  ///< set by the runner, which then copies its job to the cell
};

/// One learner on one environment. Its runs have the seeds 1 to Plan::seeds.
struct Cell {
  int environment = 0, learner = 0;  ///< indices into the plan's entries
  bool applicable = true;            ///< false where `only` leaves it out; it then has no job
  bool untuned = false;              ///< it runs on defaults that were chosen for another world
  Job job;                           ///< with an empty key until tuning has a winner
  std::optional<Tuning> tuning;
};

/// A checked study. Cells go environment by environment, then learner by learner, in the study's order.
struct Plan {
  std::string name;
  std::string source;  ///< the study's text, as it was read
  int seeds = 50;
  std::uint64_t seed = 0;
  std::vector<Entry> environments, learners;
  std::vector<Cell> cells;
  std::optional<int> reference;  ///< the learner with which all others are compared
  std::vector<Expectation> expectations;
  std::vector<Plugin> plugins;

  std::shared_ptr<Cache> cache;  ///< not stored: what loading has already read
};

}  // namespace metahill
