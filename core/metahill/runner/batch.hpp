#pragma once

#include <array>
#include <memory>
#include <utility>
#include <vector>

#include "metahill/results/run.hpp"
#include "metahill/runner/instances.hpp"

namespace metahill {

/// A run, or one evaluation of it.
struct Start {
  int seed = 1;
  std::span<const float> state;  ///< what the learner starts from; empty for the job's own start
  int trained = 0;               ///< for an evaluation: the episodes before the copy was taken
};

/// A run that has ended.
struct Played {
  struct Copy {
    int trained;
    std::vector<float> state;
  };

  Run run;
  int trained = 0;           ///< as in its Start
  std::vector<Copy> copies;  ///< taken for evaluation
};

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

/// The one loop: a learner and a world, with a run in each lane. A lane whose run has ended takes another.
template <class R>
class Batch {
 public:
  Batch(const Pairing& pairing, int group, bool evaluating = false, Watcher<R>* watcher = nullptr);

  [[nodiscard]] bool has_room() const { return any(!live_); }
  [[nodiscard]] bool idle() const { return !any(live_); }
  /// Starts a run in the first free lane.
  void start(const Start& start);
  /// Takes steps until a run ends, but no more than `most`.
  void advance(int most);
  std::vector<Played> take_played() { return std::exchange(played_, {}); }
  /// The episodes that have ended since the last call.
  std::int64_t take_episode_count() { return std::exchange(episode_count_, 0); }

  BasicLearner<R>& learner() { return *learner_; }
  BasicEnvironment<R>& environment() { return *environment_; }
  /// What the learner acts on, or has just acted on.
  [[nodiscard]] const BasicPercept<R>& percept() const { return *now_; }
  [[nodiscard]] std::span<const R> action() const { return action_; }
  [[nodiscard]] const BasicFeedback<R>& feedback() const { return feedback_; }
  /// The episodes that the lane's run has finished.
  [[nodiscard]] int episodes_done(int lane) const { return static_cast<int>(in_lane(done_, lane)); }

 private:
  void set_live(const Mask<R>& live);
  [[gnu::always_inline]] inline void step();
  void time_out();
  [[gnu::always_inline]] inline Mask<R> make_action_safe();
  [[gnu::always_inline]] inline void observe(BasicPercept<R>& percept);
  [[gnu::always_inline]] inline void begin_episodes(const Mask<R>& starting);
  [[gnu::always_inline]] inline void end_episodes(const Mask<R>& ending);
  [[gnu::always_inline]] inline void record(const Mask<R>& ending);
  void record_series(const Mask<R>& ending);
  void attend(int lane, bool over);
  void finish(int lane, Status status, const char* message = "");
  void measure(int lane, Run& run);

  BasicRandom<R> layout_, tasks_, noise_, learning_;
  R age_ = 0.F, done_ = 0.F, trained_ = 0.F;
  R next_stop_ = 0.F;  ///< the episode count at which the lane must be attended to
  Mask<R> live_{false};
  std::array<BasicPercept<R>, 2> percepts_;
  BasicFeedback<R> feedback_;
  BasicPercept<R>*now_ = percepts_.data(), *next_ = now_ + 1;
  std::vector<R> action_, series_;

  const Pairing& pairing_;
  int group_;
  bool evaluating_, learns_;
  int episodes_;
  float max_steps_, limit_;
  Channels told_;
  bool teacher_first_, next_percept_;
  Watcher<R>* watcher_;
  std::unique_ptr<BasicLearner<R>> learner_;
  std::unique_ptr<BasicEnvironment<R>> environment_;
  std::vector<float> constructed_state_;

  std::array<Played, lane_count<R>> lanes_;
  std::array<Episode*, lane_count<R>> logs_{};  ///< the episodes of `lanes_`
  std::vector<Played> played_;
  std::int64_t episode_count_ = 0;
};

extern template class Batch<float>;
extern template class Batch<Pack>;
extern template class Batch<Wide>;

}  // namespace metahill
