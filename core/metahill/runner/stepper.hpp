#pragma once

#include <array>
#include <memory>

#include <fmt/format.h>

#include "metahill/api/environment.hpp"
#include "metahill/runner/buffers.hpp"
#include "metahill/runner/disturbances.hpp"

namespace metahill {

/// The seeds of the streams that one run's world draws from.
struct WorldSeeds {
  std::uint64_t layout = 0, tasks = 0, noise = 0, disturbances = 0;
};

/// Steps a world with a run in each lane, as a learner with these needs may see it. It clips actions, ends
/// episodes at `max_steps`, conceals the other channels and sums the return. It knows no learner, and keeps
/// no record:
///     begin_run, begin_episodes, then again and again
///     make_safe, step, and either go_on or, for the lanes that are `ending`, end_episodes and begin_episodes
template <class R>
class Stepper {
 public:
  /// What `setup` refers to must outlive it. It sums the return if `setup` wants the reward.
  Stepper(const EnvironmentFactory& factory, const EnvironmentSetup& setup, const Needs& needs,
          bool disturbed = false)
      : percepts_{make_percept<R>(setup.world.offer, needs), make_percept<R>(setup.world.offer, needs)},
        feedback_(make_feedback<R>(setup.world.offer, needs)),
        series_(setup.world.series.size() + (setup.wanted.has(Channel::reward) ? 1 : 0) +
                needs.series.size()),
        factory_(factory),
        setup_(setup),
        max_steps_(static_cast<float>(setup.world.max_steps)),
        limit_(setup.world.offer.action.bounded() ? setup.world.offer.action.limit : greatest),
        time_limit_(setup.world.time_limit),
        told_(needs.channels),
        chooses_(setup.world.offer.action.kind == ActionKind::choice),
        sums_return_(setup.wanted.has(Channel::reward)),
        teacher_first_(!now_->teacher.empty()),
        next_percept_(needs.next_percept) {
    feedback_.reward = not_told;
    if constexpr (lane_count<R> != 1) environment_ = make_for<R>(factory_, setup_);
    if (disturbed)
      disturbances_ = std::make_unique<Disturbances<R>>(setup.parameters, setup.world.offer, *now_);
  }
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;

  /// `number` counts a study's runs from 1. A world of one run is made anew, so that nothing passes to the
  /// next.
  void begin_run(int lane, int number, const WorldSeeds& seeds) {
    if constexpr (lane_count<R> == 1) environment_ = make_for<R>(factory_, setup_);
    layout_.reseed(lane, seeds.layout);
    tasks_.reseed(lane, seeds.tasks);
    noise_.reseed(lane, seeds.noise);
    if (disturbances_) disturbances_->begin_run(lane, seeds.disturbances);
    environment_->begin_run(only_lane<R>(lane), number, layout_);
    set_live(live_ || only_lane<R>(lane));
  }
  void end_run(int lane) { set_live(live_ && !only_lane<R>(lane)); }

  /// `trained` counts each run's training episodes so far.
  [[gnu::always_inline]] void begin_episodes(const Mask<R>& starting, const R& trained) {
    age_ = select(starting, 0.F, age_);
    if (!series_.empty()) clear_series(starting);
    if (disturbances_) [[unlikely]]
      disturbances_->begin_episodes(starting);
    environment_->begin_episode(starting, trained, tasks_);
    observe();
  }

  /// Asks the teacher, if the learner has one; before the learner acts.
  [[gnu::always_inline]] void teach() {
    if (!feedback_.teacher.empty()) environment_->teach(feedback_.teacher);
    if (teacher_first_) [[unlikely]]
      environment_->teach(now_->teacher);
  }

  /// Clips the action, and returns the lanes in which it was not finite; those need another before `step`. It
  /// must look before it clips, which can turn NaN into a legal move. Throws for a choice that is not on
  /// offer.
  [[gnu::always_inline]] Mask<R> make_safe(std::span<R> action) const {
    const R limit = limit_;
    Mask<R> finite(true);
    for (R& value : action) {
      finite = finite && abs(value) <= greatest;
      // Storing makes the world wait, and a single run has no idle lanes to blank.
      if (lane_count<R> != 1 || limit_ < greatest) value = clip(select(live_, value, 0.F), -limit, limit);
      if (lane_count<R> == 1 && !any(finite)) break;
    }
    if (chooses_) require_choice(action[0], finite);
    return !finite && live_;
  }

  /// Makes the move, and fills in the feedback.
  [[gnu::always_inline]] void step(std::span<const R> action) {
    if (disturbances_) [[unlikely]]
      action = disturbances_->disturbed(action);
    // A world may set these only when they are earned.
    if (sums_return_) feedback_.reward = 0.F;
    for (R& success : feedback_.success) success = 0.F;
    feedback_.outcome = environment_->step(action, feedback_, noise_);
    age_ += 1.F;
    if (any(age_ >= max_steps_ && live_)) [[unlikely]]
      feedback_.outcome =
          select(age_ >= max_steps_ && !feedback_.ended(), code(Outcome::timeout), feedback_.outcome);
    if (sums_return_) add_to_return();
    if (!told_.has(Channel::payoff)) feedback_.payoff = not_told;
    if (!told_.has(Channel::reward)) feedback_.reward = not_told;
    if (next_percept_) {
      observe(*next_);
      feedback_.next = next_;
    }
  }

  /// Moves on to the next percept, after a step that ended no episode.
  [[gnu::always_inline]] void go_on() {
    if (next_percept_) return std::swap(now_, next_);
    observe();
  }
  /// Reads the percept again, after a step that ended episodes but began none.
  [[gnu::always_inline]] void observe() { observe(*now_); }

  /// Completes `series`. Returns the lanes whose run has nothing more to learn from.
  [[gnu::always_inline]] Mask<R> end_episodes(const Mask<R>& ending) {
    const R outcome = feedback_.outcome;
    const Mask<R> known =
        outcome == clip(nearest(outcome), R(code(Outcome::success)), R(code(Outcome::completed)));
    if (any(ending && !known)) [[unlikely]]
      refuse("the world's `step` returned {}, which is no code(Outcome)", outcome, ending && !known);
    if (!series_.empty()) complete_series();
    return environment_->end_episode(ending, std::span(series_.data(), setup_.world.series.size()));
  }

  /// Ends these lanes' episodes between two steps, as a time-out would.
  [[gnu::noinline]] void cut_short(const Mask<R>& ending) {
    feedback_.outcome = select(ending, code(Outcome::timeout), feedback_.outcome);
    std::ignore = end_episodes(ending);
  }

  /// Between two episodes. Returns false if the world cannot say what it carries.
  bool carry(Carry& carry) {
    carry(tasks_, noise_);
    if (disturbances_) disturbances_->carry(carry);
    return environment_->carry(carry);
  }

  /// The lanes that hold a run.
  [[nodiscard]] const Mask<R>& live() const { return live_; }
  [[nodiscard]] Mask<R> ending() const { return feedback_.ended() && live_; }
  /// The steps of each lane's episode so far.
  [[nodiscard]] const R& age() const { return age_; }
  /// The last step's outcome, with a time-out as the world wants it recorded.
  [[nodiscard, gnu::always_inline]] R recorded_outcome() const {
    if (time_limit_ == Outcome::timeout) return feedback_.outcome;
    return select(feedback_.timed_out(), code(time_limit_), feedback_.outcome);
  }
  /// Of the episodes that have just ended: World::series, the return if it is summed, then Needs::series.
  [[nodiscard]] std::span<const R> series() const { return series_; }
  /// What the learner acts on, or has just acted on.
  [[nodiscard]] const BasicPercept<R>& percept() const { return *now_; }
  [[nodiscard]] const BasicFeedback<R>& feedback() const { return feedback_; }
  BasicEnvironment<R>& environment() { return *environment_; }

 private:
  static constexpr float greatest = std::numeric_limits<float>::max();

  void set_live(const Mask<R>& live) { live_ = percepts_[0].live = percepts_[1].live = live; }

  [[gnu::always_inline]] void observe(BasicPercept<R>& percept) {
    environment_->observe(percept);
    if (disturbances_) [[unlikely]]
      disturbances_->blur(percept);
    conceal(percept, told_);
  }

  void require_choice(const R& choice, const Mask<R>& finite) const {
    const R last = static_cast<float>(setup_.world.offer.action.names.size() - 1);
    const Mask<R> wrong = finite && choice != clip(nearest(choice), R(0.F), last);
    if (any(wrong)) [[unlikely]]
      refuse("the learner chose {}, which is not the number of an action on offer", choice, wrong);
  }

  [[noreturn, gnu::noinline]] static void refuse(const char* message, const R& value, const Mask<R>& where) {
    throw std::runtime_error(
        fmt::format(fmt::runtime(message), in_lane(value, std::countr_zero(lane_bits(where)))));
  }

  /// Kahan's sum: a float alone would lose a small reward in a long episode.
  void add_to_return() {
    const R added = feedback_.reward - return_error_;
    const R sum = return_ + added;
    return_error_ = (sum - return_) - added;
    return_ = sum;
  }

  [[gnu::noinline]] void clear_series(const Mask<R>& starting) {
    for (R* sum : {&return_, &return_error_}) *sum = select(starting, 0.F, *sum);
    for (auto& log : feedback_.logs) {
      for (R* sum : {&log.sum, &log.count}) *sum = select(starting, 0.F, *sum);
    }
  }

  [[gnu::noinline]] void complete_series() {
    R* value = series_.data() + setup_.world.series.size();
    if (sums_return_) *value++ = return_;
    for (const auto& log : feedback_.logs)
      *value++ = select(log.count > 0.F, log.sum / log.count, R(not_told));
  }

  BasicRandom<R> layout_, tasks_, noise_;
  R age_ = 0.F, return_ = 0.F, return_error_ = 0.F;
  Mask<R> live_{false};
  std::array<BasicPercept<R>, 2> percepts_;
  BasicFeedback<R> feedback_;
  BasicPercept<R>*now_ = percepts_.data(), *next_ = now_ + 1;
  std::vector<R> series_;

  const EnvironmentFactory& factory_;
  EnvironmentSetup setup_;
  float max_steps_, limit_;
  Outcome time_limit_;
  Channels told_;
  bool chooses_, sums_return_, teacher_first_, next_percept_;
  std::unique_ptr<BasicEnvironment<R>> environment_;
  std::unique_ptr<Disturbances<R>> disturbances_;  ///< null if there are none
};

}  // namespace metahill
