#include "learners/common/motor_network.hpp"
#include "metahill/api/move_odds.hpp"

namespace metahill {
namespace {

/// Barto and Sutton's associative search network, equation 3 of Itti's lecture 9:
///     w_ji += c [z(t) - z(t-1)] y_j(t-1) x_i(t-1)
template <class R>
class BartoSutton final : public MotorNetwork<R>, public MoveOdds {
 public:
  static AboutLearner about() {
    return {
        .name = "barto-sutton",
        .summary = "Noisy motors that strengthen whatever raised the payoff",
        .parameters =
            {
                Parameter::real("learning_rate", 0.25, "c")
                    .within(0, 1000)
                    .tune(0.03, 30)
                    .preset("arm", 2.5)
                    .preset("two-handed", 2.5),
                Parameter::real("noise", 0.1, "the deviation of each motor's noise")
                    .within(0, 100)
                    .tune(0.01, 1),
                Parameter::real("weight_bound", 0, "weights stay within plus or minus this; 0 for no bound")
                    .within(0, 1e6)
                    .preset("arm", 0.02)
                    .preset("two-handed", 0.02),
                Parameter::choice("motors", {"opposed", "independent"},
                                  "whether opposite motors inhibit each other"),
            },
        .tuned_on = {"trunk", "landmark"}};
  }

  static Needs needs(const Parameters& parameters, const Offer& offer) {
    Needs needs = MotorNetwork<R>::needs_with(Channel::payoff, offer);
    const float bound = parameters.real("weight_bound");
    if (bound > 0 && bound < parameters.real("noise")) {
      needs.caveat =
          "With its weights bounded below its noise, it is a quick hill-climber that keeps no map.";
    }
    return needs;
  }

  explicit BartoSutton(const LearnerSetup& setup)
      : MotorNetwork<R>(setup.offer, setup.parameters.real("noise"),
                        setup.parameters.text("motors") == "independent"),
        c_(setup.parameters.real("learning_rate")),
        bound_(setup.parameters.real("weight_bound")) {}

  void learn(const BasicPercept<R>& percept, const BasicFeedback<R>& feedback,
             BasicRandom<R>& /*random*/) override {
    const R reinforcement = c_ * (feedback.payoff - percept.payoff);
    for (std::size_t j = 0; j < motors.size(); ++j)
      add_scaled(w.row(j), reinforcement * motors.fired(j), percept.senses);
    if (bound_ == 0) return;
    for (R& weight : w.values()) weight = clip(weight, R(-bound_), R(bound_));
  }

  Odds odds(const Percept& percept, std::size_t axis) override {
    const auto drive = [&](std::size_t motor) {
      double sum = 0;
      for (std::size_t i = 0; i < percept.senses.size(); ++i)
        sum += in_lane(w.row(motor)[i], 0) * percept.senses[i];
      return sum;
    };
    return {motors.chance_of_moving(drive(2 * axis + 1), drive(2 * axis)),
            motors.chance_of_moving(drive(2 * axis), drive(2 * axis + 1))};
  }

 private:
  using MotorNetwork<R>::motors;
  using MotorNetwork<R>::w;
  float c_, bound_;
};

METAHILL_REGISTER(BartoSutton);

}  // namespace
}  // namespace metahill
