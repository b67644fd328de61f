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
            .parameters = with_feature_parameters({
                Parameter::real("learning_rate", 0.1, "k").within(0, 1000).tune(0.01, 1),
                Parameter::real("noise", 0.1, "the deviation of each motor's noise")
                    .within(0, 100)
                    .tune(0.01, 1)
                    .preset("arm", 0.15)
                    .preset("grid", 0.02),
                features_parameter(),
            }),
            .actions = MotorNetwork<R>::actions(),
            .tuned_on = {"trunk", "landmark"},
            .form = "motors"};
  }
  static Needs needs(const Parameters& parameters, const Offer& offer) {
    return MotorNetwork<R>::needs_with(Channel::teacher, parameters, offer);
  }

  explicit Perceptron(const LearnerSetup& setup)
      : MotorNetwork<R>(setup), k_(setup.parameters.real("learning_rate")) {}

  void learn(const BasicPercept<R>& percept, const BasicFeedback<R>& feedback,
             BasicRandom<R>& /*random*/) override {
    for (std::size_t i = 0; i < motors.size(); ++i) {
      add_scaled(w.row(i), k_ * (motors.taught(feedback.teacher, i) - motors.fired(i)), x(percept));
    }
  }

 private:
  using MotorNetwork<R>::motors;
  using MotorNetwork<R>::w;
  using MotorNetwork<R>::x;
  float k_;
};

METAHILL_REGISTER(Perceptron);

}  // namespace
}  // namespace metahill
