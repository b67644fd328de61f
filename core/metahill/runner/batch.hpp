#pragma once

#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "metahill/runner/episode_log.hpp"
#include "metahill/runner/instances.hpp"
#include "metahill/runner/runs.hpp"
#include "metahill/runner/stepper.hpp"

namespace metahill {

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
class Batch final : public Runs {
 public:
  /// A learner that is `given` plays all its runs, in place of those that the pairing would make.
  Batch(const Pairing& pairing, int group, bool evaluating = false, Watcher<R>* watcher = nullptr,
        std::unique_ptr<BasicLearner<R>> given = nullptr);

  [[nodiscard]] bool has_room() const override { return any(!world_.live()); }
  [[nodiscard]] bool idle() const { return !any(world_.live()); }
  /// Starts a run in the first free lane.
  void start(const Start& start) override;
  void advance(int most) override;
  /// One step in two halves, for a caller that has work to do between the move and the learning.
  void begin_step();
  void end_step();
  std::vector<Played> take_played() override { return std::exchange(played_, {}); }
  [[nodiscard]] bool copies_pile_up() const { return untested_bytes_ > most_untested_bytes; }
  std::vector<Played*> due_for_tests() override;
  void mark_long_runs() override;
  std::vector<Bookmark> take_bookmarks() override { return std::exchange(bookmarks_, {}); }
  std::int64_t take_progress() override { return std::exchange(progress_, 0); }

  BasicLearner<R>& learner() { return *learner_; }
  Stepper<R>& world() { return world_; }
  [[nodiscard]] const BasicPercept<R>& percept() const { return world_.percept(); }
  [[nodiscard]] std::span<const R> action() const { return action_; }
  [[nodiscard]] const BasicFeedback<R>& feedback() const { return world_.feedback(); }
  [[nodiscard]] int episodes_done(int lane) const { return log_.done(lane); }
  [[nodiscard]] std::int64_t steps_taken(int lane) const { return clock_ - lanes_[lane].began; }

 private:
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();
  static constexpr std::size_t most_untested_bytes = 16 << 20;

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
  Evaluation evaluation_;  ///< none, in an evaluation or for a watcher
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
  bool pause_ = false;              ///< `advance` is to return
  std::size_t untested_bytes_ = 0;  ///< of the copies of the runs under way
};

extern template class Batch<float>;
extern template class Batch<Pack>;
extern template class Batch<Wide>;

}  // namespace metahill
