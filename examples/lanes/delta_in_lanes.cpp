#include <metahill/api/learner.hpp>
#include <metahill/api/motors.hpp>
#include <metahill/api/per_goal.hpp>

namespace {

using namespace metahill;

/// The delta rule of ../learner, for one run in each SIMD lane:  w_i += k (Y_i - w_i . x) x / (1 + x . x)
template <class R>
class DeltaInLanes final : public BasicLearner<R> {
 public:
  static AboutLearner about() {
    return {"delta-in-lanes",
            "The delta rule, at both widths",
            {Parameter::real("learning_rate", 0.3, "k").within(0, 1)}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& offer) {
    return {Channels{Channel::senses, Channel::teacher} | listed_goals(offer), false};
  }

  explicit DeltaInLanes(const LearnerSetup& setup)
      : w_(setup.offer, 2 * setup.offer.action.size(), setup.offer.senses.size()),
        motors_(setup.offer.action, 0.3F),
        k_(setup.parameters.real("learning_rate")) {}

  void begin_episode(Mask<R> starting, const BasicPercept<R>& percept, BasicRandom<R>& /*random*/) override {
    w_.pose(starting, percept.goal);
  }

  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    motors_.fire(w_.values(), percept.senses, action, random);
  }

  void learn(const BasicPercept<R>& percept, const BasicFeedback<R>& feedback,
             BasicRandom<R>& /*random*/) override {
    const R k = k_ / (1.F + dot(percept.senses, percept.senses));
    for (std::size_t i = 0; i < motors_.size(); ++i) {
      const R wanted = select(motor_in(feedback.teacher, i) > 0.F, 1.F, -1.F);  // lanes cannot branch
      add_scaled(w_.row(i), k * (wanted - dot(w_.row(i), percept.senses)), percept.senses);
    }
  }

  void fields(Fields& visit) override { w_.show(visit, "w"); }

 private:
  PerGoal<R> w_;
  OpposedMotors<R> motors_;
  float k_;
};

METAHILL_REGISTER(DeltaInLanes);

}  // namespace
