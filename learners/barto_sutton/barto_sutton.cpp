#include <utility>

#include "learners/common/motor_network.hpp"
#include "metahill/api/move_odds.hpp"

namespace metahill {
namespace {

/// Barto and Sutton's associative search network, equation 3 of Itti's lecture 9:
///     w_ji += c [z(t) - z(t-1)] y_j(t-1) x_i(t-1)
/// Where a world has no payoff, z is the reward of the last move, and at most 0 after a failure.
/// The rule can hold an arm at a local peak of z for ever. So in a long search x rests at 0 now and then: the
/// noise alone moves the arm, and the weights stay as they are.
template <class R>
class BartoSutton final : public MotorNetwork<R>, public MoveOdds {
 public:
  static AboutLearner about() {
    return {.name = "barto-sutton",
            .summary = "Noisy motors that strengthen whatever raised the payoff",
            .parameters = with_feature_parameters(
                {
                    Parameter::real("learning_rate", 0.25, "c")
                        .within(0, 1000)
                        .tune(0.001, 3)
                        .preset("arm", 0.02)
                        .preset("two-handed", 0.02)
                        .preset("grid", 0.007)
                        .preset("saved arm", 2.5)
                        .preset("saved two-handed", 2.5),
                    Parameter::real("noise", 0.1, "the deviation of each motor's noise")
                        .within(0, 100)
                        .tune(0.01, 1),
                    weight_bound_parameter()
                        .preset("arm", 0.02)
                        .preset("two-handed", 0.02)
                        .preset("grid", 0.05)
                        .preset("saved arm", 0.02)
                        .preset("saved two-handed", 0.02),
                    Parameter::choice("motors", {"opposed", "independent"},
                                      "whether opposite motors inhibit each other"),
                    Parameter::integer("rest", 0, "in a long search, the steps for which every feature is 0")
                        .within(0, 1e6)
                        .preset("arm", 200)
                        .preset("two-handed", 200)
                        .unless("features", "senses"),
                    Parameter::integer("rest_after", 200, "the steps of search before each rest")
                        .within(1, 1e6)
                        .unless("features", "senses")
                        .unless("rest", 0.0),
                },
                {{"arm", {3, 1.3, 4}}, {"two-handed", {3, 1.3, 4}}, {"grid", {20}}}),
            .actions = MotorNetwork<R>::actions(),
            .tuned_on = {"trunk", "landmark"}};
  }

  static Needs needs(const Parameters& parameters, const Offer& offer) {
    const bool by_reward = offer.channels.has(Channel::reward) && !offer.channels.has(Channel::payoff);
    Needs needs =
        MotorNetwork<R>::needs_with(by_reward ? Channel::reward : Channel::payoff, parameters, offer);
    const float bound = parameters.real("weight_bound");
    if (parameters.text("features") == "senses" && bound > 0 && bound < parameters.real("noise")) {
      needs.caveat =
          "With its weights bounded below its noise, it is a quick hill-climber that keeps no map.";
    } else if (by_reward) {
      needs.caveat = "It credits only the last move, so it cannot learn from a reward that comes later.";
    }
    return needs;
  }

  explicit BartoSutton(const LearnerSetup& setup)
      : MotorNetwork<R>(setup, setup.parameters.text("motors") == "independent"),
        c_(setup.parameters.real("learning_rate")),
        bound_(setup.parameters.real("weight_bound")),
        by_reward_(setup.offer.channels.has(Channel::reward)) {
    const float rest = setup.parameters.real("rest");
    if (rest > 0 && !features.are_the_senses())
      this->rests = std::make_unique<Rests<R>>(Rests<R>{setup.parameters.real("rest_after"), rest});
  }

  void learn(const BasicPercept<R>& percept, const BasicFeedback<R>& feedback,
             BasicRandom<R>& /*random*/) override {
    const R reinforcement = c_ * (by_reward_ ? change_of_reward(feedback) : feedback.payoff - percept.payoff);
    for (std::size_t j = 0; j < motors.size(); ++j)
      add_scaled(w.row(j), reinforcement * motors.fired(j), x(percept));
    this->keep_weights_within(bound_);
  }

  void fields(Fields& visit) override {
    MotorNetwork<R>::fields(visit);
    if (by_reward_) visit.weights("last reward", last_reward_);
  }

  Odds odds(const Percept& percept, std::size_t axis) override {
    std::vector<float> seen(features.size());
    features.template code<float>(percept.senses, seen);
    const auto drive = [&](std::size_t motor) {
      double sum = 0;
      for (std::size_t i = 0; i < seen.size(); ++i) sum += in_lane(w.row(motor)[i], 0) * seen[i];
      return sum;
    };
    return {motors.chance_of_moving(drive(2 * axis + 1), drive(2 * axis)),
            motors.chance_of_moving(drive(2 * axis), drive(2 * axis + 1))};
  }

 private:
  R change_of_reward(const BasicFeedback<R>& feedback) {
    const R z =
        select(feedback.outcome == code(Outcome::failure), min(feedback.reward, R(0.F)), feedback.reward);
    return z - std::exchange(last_reward_, feedback.reward);
  }

  using MotorNetwork<R>::features;
  using MotorNetwork<R>::motors;
  using MotorNetwork<R>::w;
  using MotorNetwork<R>::x;
  float c_, bound_;
  bool by_reward_;
  R last_reward_ = 0.F;
};

METAHILL_REGISTER(BartoSutton);

}  // namespace
}  // namespace metahill
