#pragma once

#include "metahill/api/learner.hpp"
#include "metahill/api/motors.hpp"
#include "metahill/api/per_goal.hpp"

namespace metahill {

/// One layer from the senses to opposed motors, with weights for each goal. A subclass adds the rule.
template <class R>
class MotorNetwork : public BasicLearner<R> {
 public:
  static constexpr bool runs_wide = true;

  /// The senses, the cue if there are goals to tell apart, and the channel that the rule learns from.
  static Needs needs_with(Channel signal, const Offer& offer) {
    return {.channels = Channels{Channel::senses, signal} | listed_goals(offer), .next_percept = false};
  }

  MotorNetwork(const Offer& offer, float noise, bool independent = false)
      : motors(offer.action, noise, independent),
        w(offer, motors.size(), offer.senses.size()),
        senses_(offer.senses) {}

  void begin_episode(Mask<R> starting, const BasicPercept<R>& percept, BasicRandom<R>& /*random*/) override {
    w.pose(starting, percept.goal);
  }
  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    motors.fire(w.values(), percept.senses, action, random);
  }
  void fields(Fields& visit) override { w.show(visit, "w", motors.names(), senses_); }

 protected:
  OpposedMotors<R> motors;
  PerGoal<R> w;  ///< a row for each motor

 private:
  std::span<const std::string> senses_;
};

}  // namespace metahill
