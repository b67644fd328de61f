#pragma once

#include <memory>
#include <span>
#include <vector>

#include "metahill/results/run.hpp"
#include "metahill/runner/bookmarks.hpp"

namespace metahill {

/// A run, or one evaluation of it.
struct Start {
  int seed = 1;
  std::span<const float> state;    ///< what the learner starts from; empty for the job's own start
  int last_met = 0;                ///< the world is as in this episode, from 0
  std::int64_t steps_trained = 0;  ///< tells a run's evaluations apart
  Bookmarks::Resumption resumption;
};

/// A run, with the copies of its learner that were taken for evaluation.
struct Played {
  struct Copy {
    Checkpoint checkpoint;     ///< its test sets the metrics
    std::vector<float> state;  ///< kept until then
    int last_met =
        0;  ///< the episode that its run was in or had just ended, and not the next, whose world may differ
    Status status = Status::ok;  ///< of its test
    std::string message;

    [[nodiscard]] std::size_t bytes() const { return state.size() * sizeof(float); }
  };

  Run run;
  std::int64_t steps_trained = 0;  ///< as in its Start
  std::vector<Copy> copies;
  std::size_t tested = 0;    ///< the first so many copies
  std::string test_failure;  ///< if a test threw

  std::span<Copy> untested() { return std::span(copies).subspan(tested); }
};

/// Runs of one job that are played together, in whatever way suits their learner and world.
class Runs {
 public:
  virtual ~Runs() = default;

  [[nodiscard]] virtual bool has_room() const = 0;
  virtual void start(const Start& start) = 0;
  /// Takes steps until a run ends or copies pile up, but no more than `most`.
  virtual void advance(int most) = 0;
  /// The runs that have ended.
  virtual std::vector<Played> take_played() = 0;
  /// If untested copies have piled up, the runs under way, so that theirs are tested now. Otherwise none.
  virtual std::vector<Played*> due_for_tests() = 0;
  /// Asks for a bookmark, at the end of its episode, of each run that was under way at the last call too.
  virtual void mark_long_runs() = 0;
  virtual std::vector<Bookmark> take_bookmarks() = 0;
  /// How much of their budgets they have used since the last call: episodes, or else steps.
  virtual std::int64_t take_progress() = 0;
};

}  // namespace metahill
