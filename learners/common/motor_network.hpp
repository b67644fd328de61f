#pragma once

#include <memory>

#include "metahill/api/learner.hpp"
#include "metahill/api/motors.hpp"
#include "metahill/api/per_goal.hpp"
#include "metahill/toolkit/features.hpp"

namespace metahill {

inline Parameter weight_bound_parameter() {
  return Parameter::real("weight_bound", 0, "weights stay within plus or minus this; 0 for no bound")
      .within(0, 1e6);
}

/// Within an episode, the features are as coded for `after` steps, then 0 for `length` steps, and so on.
template <class R>
struct Rests {
  float after, length;
  R clock = 0.F;

  [[gnu::noinline]] void restart(const Mask<R>& starting) { clock = select(starting, 0.F, clock); }
  [[gnu::noinline]] void step(std::span<R> x) {
    const Mask<R> resting = clock >= after;
    for (R& feature : x) feature = select(resting, 0.F, feature);
    clock = select(clock + 1.F < after + length, clock + 1.F, 0.F);
  }
};

/// One layer from features of the senses to opposed motors, with weights for each goal. A subclass adds the
/// rule, and declares `noise` and the features' parameters.
template <class R>
class MotorNetwork : public BasicLearner<R> {
 public:
  static constexpr bool runs_wide = true;

  static std::vector<ActionKind> actions() {
    return {ActionKind::vector, ActionKind::motors, ActionKind::choice};
  }
  /// The senses, the cue if there are goals to tell apart, and the channel that the rule learns from.
  static Needs needs_with(Channel signal, const Parameters& parameters, const Offer& offer) {
    std::ignore = Features(parameters, offer);  // refuses too many before any run starts
    return {.channels = Channels{Channel::senses, signal} | listed_goals(offer), .next_percept = false};
  }

  explicit MotorNetwork(const LearnerSetup& setup, bool independent = false)
      : features(setup.parameters, setup.offer),
        motors(setup.offer.action, setup.parameters.real("noise"), independent),
        w(setup.offer, motors.size(), features.size()),
        coded_(features.are_the_senses() ? 0 : features.size()) {}

  void begin_episode(Mask<R> starting, const BasicPercept<R>& percept, BasicRandom<R>& /*random*/) override {
    w.pose(starting, percept.goal);
    if (rests) rests->restart(starting);
  }
  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    if (!coded_.empty()) {
      features.code<R>(percept.senses, coded_);
      if (rests) rests->step(coded_);
    }
    motors.fire(w.values(), x(percept), action, random);
  }
  void fields(Fields& visit) override {
    w.show(visit, "w", motors.names(), features.names());
    if (rests) visit.activity("rest clock", rests->clock);
  }

 protected:
  /// The features on which it has just acted.
  [[nodiscard]] std::span<const R> x(const BasicPercept<R>& percept) const {
    return coded_.empty() ? percept.senses : coded_;
  }

  /// Bounded weights leave the noise a say, however long it trains. A bound of 0 is none.
  [[gnu::always_inline]] void keep_weights_within(float bound) {
    if (bound == 0) return;
    for (R& weight : w.values()) weight = clip(weight, R(-bound), R(bound));
  }

  Features features;
  OpposedMotors<R> motors;
  PerGoal<R> w;                     ///< a row for each motor
  std::unique_ptr<Rests<R>> rests;  ///< null for none

 private:
  std::vector<R> coded_;
};

}  // namespace metahill
