#include <metahill/api/learner.hpp>
#include <metahill/api/motors.hpp>
#include <metahill/api/per_goal.hpp>

namespace {

using namespace metahill;

/// The delta rule. With Y_i = +1 if the teacher would have fired motor i, and -1 if not:
///     w_i += k (Y_i - w_i . x) x / (1 + x . x)
class MyLearner final : public Learner {
 public:
  static AboutLearner about() {
    return {
        .name = "my-learner",
        .summary = "The delta rule on opposed motors",
        .parameters = {Parameter::real("learning_rate", 0.3, "k").within(0, 1).tune(0.03, 1),
                       Parameter::real("noise", 0.3, "the deviation of each motor's noise").within(0, 10)},
        .tuned_on = {"trunk", "landmark"}};
  }

  /// It is told only what it asks for here, and every table says so.
  static Needs needs(const Parameters& /*parameters*/, const Offer& offer) {
    return {.channels = Channels{Channel::senses, Channel::teacher} | listed_goals(offer),
            .next_percept = false};
  }

  explicit MyLearner(const LearnerSetup& setup)
      : k_(setup.parameters.real("learning_rate")),
        motors_(setup.offer.action, setup.parameters.real("noise")),
        w_(setup.offer, motors_.size(), setup.offer.senses.size()) {}

  void begin_episode(bool starting, const Percept& percept, Random& /*random*/) override {
    w_.pose(starting, percept.goal);
  }

  void act(const Percept& percept, std::span<float> action, Random& random) override {
    motors_.fire(w_.values(), percept.senses, action, random);
  }

  void learn(const Percept& percept, const Feedback& feedback, Random& /*random*/) override {
    const float k = k_ / (1.F + dot(percept.senses, percept.senses));
    for (std::size_t i = 0; i < motors_.size(); ++i) {
      const float wanted = 2 * motor_in(feedback.teacher, i) - 1;
      add_scaled(w_.row(i), k * (wanted - dot(w_.row(i), percept.senses)), percept.senses);
    }
  }

  /// Copies, evaluation, saving and weight export all come from this.
  void fields(Fields& visit) override { w_.show(visit, "w", motors_.names()); }

 private:
  float k_;
  OpposedMotors<float> motors_;
  PerGoal<float> w_;  ///< for each goal, a row for each motor
};

METAHILL_REGISTER(MyLearner);

}  // namespace
