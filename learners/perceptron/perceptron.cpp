#include "learners/common/motor_network.hpp"

namespace metahill {
namespace {

/// Rosenblatt's error-correction rule, equation 2 of Itti's lecture 9:
///     w_ij += k (Y_i - y_i) x_j
template <class R>
class Perceptron final : public MotorNetwork<R> {
 public:
  static AboutLearner about() {
    return {.name = "perceptron",
            .summary = "Threshold units that change only when the teacher corrects them",
            .parameters = with_feature_parameters(
                {
                    Parameter::real("learning_rate", 0.1, "k")
                        .within(0, 1000)
                        .tune(0.0001, 1)
                        .preset("arm", 0.0014)
                        .preset("two-handed", 0.0014)
                        .preset("grid", 0.0007),
                    Parameter::real("noise", 0.1, "the deviation of each motor's noise")
                        .within(0, 100)
                        .tune(0.01, 1)
                        .preset("arm", 0.15)
                        .preset("two-handed", 0.15)
                        .preset("saved arm", 0.15)
                        .preset("saved grid", 0.02),
                    weight_bound_parameter().preset("arm", 0.06).preset("two-handed", 0.06),
                },
                {{"arm", {12, 4}}, {"two-handed", {12, 4}}, {"grid", {20}}}),
            .actions = MotorNetwork<R>::actions(),
            .tuned_on = {"trunk", "landmark"},
            .form = "motors"};
  }
  static Needs needs(const Parameters& parameters, const Offer& offer) {
    return MotorNetwork<R>::needs_with(Channel::teacher, parameters, offer);
  }

  explicit Perceptron(const LearnerSetup& setup)
      : MotorNetwork<R>(setup),
        k_(setup.parameters.real("learning_rate")),
        bound_(setup.parameters.real("weight_bound")) {}

  void learn(const BasicPercept<R>& percept, const BasicFeedback<R>& feedback,
             BasicRandom<R>& /*random*/) override {
    for (std::size_t i = 0; i < motors.size(); ++i) {
      add_scaled(w.row(i), k_ * (motors.taught(feedback.teacher, i) - motors.fired(i)), x(percept));
    }
    this->keep_weights_within(bound_);
  }

 private:
  using MotorNetwork<R>::motors;
  using MotorNetwork<R>::w;
  using MotorNetwork<R>::x;
  float k_, bound_;
};

METAHILL_REGISTER(Perceptron);

}  // namespace
}  // namespace metahill
