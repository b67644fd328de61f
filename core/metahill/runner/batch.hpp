#pragma once

#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "metahill/results/run.hpp"
#include "metahill/runner/bookmarks.hpp"
#include "metahill/runner/episode_log.hpp"
#include "metahill/runner/instances.hpp"
#include "metahill/runner/stepper.hpp"

namespace metahill {

/// A run, or one evaluation of it.
struct Start {
  int seed = 1;
  std::span<const float> state;  ///< what the learner starts from; empty for the job's own start
  int trained = 0;               ///< the episodes of training that led to `state`
  std::int64_t steps_trained = 0;
  Bookmarks::Resumption resumption;
  int last_met = trained;  ///< the world is as in this episode, from 0
};

/// A run that has ended.
struct Played {
  struct Copy {
    int trained;
    std::int64_t steps_trained;
    std::vector<float> state;
    int last_met;  ///< the episode that its run was in or had just ended, and not the next, whose world may
                   ///< differ
  };

  Run run;
  int trained = 0;  ///< as in its Start
  std::int64_t steps_trained = 0;
  std::vector<Copy> copies;  ///< taken for evaluation
};

/// Whether the job's runs learn or, if `evaluating`, their copies.
[[nodiscard]] inline bool learns_in(const Job& job, bool evaluating) {
  return evaluating ? job.evaluation.learns.value_or(false) : job.learns;
}

template <class R>
class Batch;

/// Looks on, for replays and checks. Watching changes nothing in a run.
template <class R>
class Watcher {
 public:
  virtual ~Watcher() = default;
  virtual void began_episode(Batch<R>& /*batch*/, Mask<R> /*starting*/) {}
  /// The action is still as the learner wrote it.
  virtual void acted(Batch<R>& /*batch*/) {}
  /// After the move and the learning, before any reset.
  virtual void moved(Batch<R>& /*batch*/) {}
};

/// The one loop: it lets a learner play a world's Stepper, with a run in each lane, and records the runs. A
/// lane whose run has ended takes another.
template <class R>
class Batch {
 public:
  /// A learner that is `given` plays all its runs, in place of those that the pairing would make.
  Batch(const Pairing& pairing, int group, bool evaluating = false, Watcher<R>* watcher = nullptr,
        std::unique_ptr<BasicLearner<R>> given = nullptr);

  [[nodiscard]] bool has_room() const { return any(!world_.live()); }
  [[nodiscard]] bool idle() const { return !any(world_.live()); }
  /// Starts a run in the first free lane.
  void start(const Start& start);
  /// Takes steps until a run ends, but no more than `most`.
  void advance(int most);
  /// One step in two halves, for a caller that has work to do between the move and the learning.
  void begin_step();
  void end_step();
  std::vector<Played> take_played() { return std::exchange(played_, {}); }
  /// Asks for a bookmark, at the end of its episode, of each run that was under way at the last call too.
  void mark_long_runs();
  std::vector<Bookmark> take_bookmarks() { return std::exchange(bookmarks_, {}); }
  /// How much of its runs' budgets it has used since the last call: episodes, or else steps.
  std::int64_t take_progress() { return std::exchange(progress_, 0); }

  BasicLearner<R>& learner() { return *learner_; }
  Stepper<R>& world() { return world_; }
  [[nodiscard]] const BasicPercept<R>& percept() const { return world_.percept(); }
  [[nodiscard]] std::span<const R> action() const { return action_; }
  [[nodiscard]] const BasicFeedback<R>& feedback() const { return world_.feedback(); }
  [[nodiscard]] int episodes_done(int lane) const { return log_.done(lane); }
  [[nodiscard]] std::int64_t steps_taken(int lane) const { return clock_ - lanes_[lane].began; }

 private:
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

  struct Lane {
    Played played;
    std::int64_t began = 0, due = never;  ///< by `clock_`
    int mark_after = 0;                   ///< the episodes after which a bookmark is wanted
  };

  /// Returns false if no run is left to learn.
  [[gnu::always_inline]] inline bool act_and_move();
  [[gnu::always_inline]] inline void learn_and_go_on();
  [[gnu::always_inline]] inline void begin_episodes(const Mask<R>& starting);
  [[gnu::always_inline]] inline void end_episodes(const Mask<R>& ending);
  void check_budget(int lane, bool world_is_done);
  bool is_mastered(int lane);
  void take_copy(int lane);
  [[nodiscard]] bool has_just_ended_episode(int lane) const {
    return any(world_.ending() && only_lane<R>(lane));
  }
  void plan_next_check(int lane);
  void check_step_budgets();
  void record_if_stuck(int lane);
  bool carry_course(Carry& carry);
  void carry_states(Carry& carry, std::vector<float>& state);
  void mark(int lane);
  void resume(int lane, const Bookmarks::Resumption& from);
  void finish(int lane, Status status, const char* message = "");
  void measure(int lane, Run& run);

  Stepper<R> world_;
  EpisodeLog<R> log_;
  BasicRandom<R> learning_;
  R trained_ = 0.F;
  R next_check_ = 0.F;  ///< the number of episodes after which each lane's budget is due for a check
  std::vector<R> action_;

  const Pairing& pairing_;
  int group_;
  bool evaluating_, learns_, makes_learners_;
  int episodes_, steps_;   ///< a run's budget; `steps_` is 0 unless it is in steps
  Evaluation evaluation_;  ///< none, in an evaluation
  Watcher<R>* watcher_;
  std::unique_ptr<BasicLearner<R>> learner_;
  std::vector<float> constructed_state_;

  std::array<Lane, lane_count<R>> lanes_;
  std::vector<Played> played_;
  std::vector<Bookmark> bookmarks_;
  std::int64_t clock_ = 0;         ///< the steps that the batch has taken
  std::int64_t next_due_ = never;  ///< no lane is due before it
  std::int64_t last_marking_ = 0;
  std::int64_t progress_ = 0;
};

extern template class Batch<float>;
extern template class Batch<Pack>;
extern template class Batch<Wide>;

}  // namespace metahill
