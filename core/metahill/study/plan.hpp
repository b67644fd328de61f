#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <span>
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
  std::string label;  ///< the value as the study writes it
};

/// "gain=0.5,eta=0.2"
[[nodiscard]] std::string label_of(const std::vector<Setting>& settings);

/// A learner or an environment as the study names it, after sweeps are expanded.
struct Entry {
  std::string name;    ///< unique in the study: "alvis[gain=0.5]"
  std::string title;   ///< in figures
  std::string family;  ///< the name before the sweep: "alvis"
  std::string type;
  std::vector<Setting> swept;
};

/// `count` numbers in equal steps or ratios.
struct Spacing {
  double from = 0, to = 0;
  int count = 0;
  bool in_ratios = false;
};

/// The values among which tuning chooses for one parameter.
struct TunedParameter {
  std::vector<Setting> values;
  std::optional<Spacing> spacing;  ///< if they were not listed one by one
  std::optional<Value> fallback;   ///< its default on this environment, if it has one
  double least = -std::numeric_limits<double>::infinity();  ///< that the learner takes
  double most = std::numeric_limits<double>::infinity();
};

/// One setting that tuning tries.
struct Candidate {
  std::vector<Setting> values;  ///< of every tuned parameter, in the order of Tuning::axes
  Job trial;                    ///< on the tuning seeds
  Job reported;                 ///< what the cell runs if it wins
  int seeds = 0;                ///< its runs so far; the leaders get the most
};

/// The search for one cell's parameters; tuning.hpp carries it out.
struct Tuning {
  std::string metric;
  int seeds = 0;   ///< for each candidate: at least on a grid, and on average with a budget
  int budget = 0;  ///< how many candidates to try; 0 for the whole grid
  std::vector<std::vector<TunedParameter>> axes;  ///< zipped parameters share one
  std::vector<Candidate> candidates;              ///< so far
  std::optional<int> defaults;                    ///< the candidate in which all are at their defaults

  bool decided = false;
  std::optional<int> winner;  ///< whose job the cell then has
  bool tied = false;          ///< the metric told no two candidates apart
  std::string fault;          ///< with no winner: what ruled out the first candidate
};

/// One learner on one environment. Its runs have the seeds 1 to Plan::seeds.
struct Cell {
  int environment = 0, learner = 0;  ///< indices into the plan's entries
  bool applicable = true;            ///< false where `only` leaves it out; it then has no job
  bool untuned = false;              ///< it runs on defaults that were chosen for another world
  Job job;                           ///< with an empty key until tuning has a winner
  std::optional<Tuning> tuning;
  bool tunable = false;  ///< the learner reads a parameter here that is worth tuning

  /// Every candidate had a run that failed, so the cell has no runs.
  [[nodiscard]] bool has_no_winner() const { return tuning && tuning->decided && !tuning->winner; }
  /// A job that is known before any tuning, by which the cell can be recognised.
  [[nodiscard]] const Job& first_job() const { return tuning ? tuning->candidates.front().trial : job; }
};

/// A drawing of one episode, for the report.
struct Picture {
  static constexpr int last = -1, longest = -2;

  std::string title;
  int cell = 0, seed = 1, episode = last;
  std::vector<int> steps;  ///< laid over each other; with none, the episode's end
};

/// A number from 1, or Picture::last for "last", or Picture::longest for "longest".
[[nodiscard]] std::optional<int> parse_episode(const std::string& text);

/// A checked study. Cells go environment by environment, then learner by learner, in the study's order.
struct Plan {
  std::string name, title, about;
  int seeds = 50;
  std::uint64_t seed = 0;
  std::vector<Entry> environments, learners;
  std::vector<Cell> cells;
  std::optional<int> reference;  ///< the learner with which all others are compared
  std::vector<Expectation> expectations;
  std::vector<Picture> pictures;
  std::vector<Plugin> plugins;
  std::string study_file;  ///< empty if it came from none

  std::shared_ptr<Cache> cache;  ///< not stored: what loading has already read
  Texts warnings;                ///< not stored: what loading changed, or found to have no effect

  [[nodiscard]] std::span<const Cell> cells_on(std::size_t environment) const {
    return std::span(cells).subspan(environment * learners.size(), learners.size());
  }
  [[nodiscard]] int index_of(const Cell& cell) const { return static_cast<int>(&cell - cells.data()); }
  /// For what all jobs on an environment share; null if no learner runs there. An imported one only if it is
  /// alone.
  [[nodiscard]] const Job* any_job_on(std::size_t environment) const;
  /// "alvis on trunk"
  [[nodiscard]] std::string name_of(const Cell& cell) const {
    return learners[cell.learner].name + " on " + environments[cell.environment].name;
  }
};

/// What two plans have in common just if they ask for the same runs, wherever their data files lie and
/// however far their tuning has come.
[[nodiscard]] std::string signature(const Plan& plan);

/// Its title or, if that would not tell it from the others, its name.
[[nodiscard]] inline const std::string& distinct_title(const Entry& entry, const std::vector<Entry>& all) {
  return std::ranges::count(all, entry.title, &Entry::title) == 1 ? entry.title : entry.name;
}

/// The index of the cell with these names; an empty name will do where there is no choice. Throws
/// ParameterError, for the key "environment" or "learner".
[[nodiscard]] int find_cell(const Plan& plan, const std::string& environment, const std::string& learner);
[[nodiscard]] int find_entry(const std::vector<Entry>& entries, const std::string& name,
                             const std::string& kind);

}  // namespace metahill
