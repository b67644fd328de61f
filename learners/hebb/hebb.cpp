#include <numeric>

#include "learners/common/motor_network.hpp"

namespace metahill {
namespace {

/// Supervised Hebbian learning, equation 1 of Itti's lecture 9. The teacher forces each unit to y = +-1:
///     w_ij += k y_i x_j
/// Each unit's weights are then scaled to length 1, or they would grow without end.
template <class R>
class Hebb final : public MotorNetwork<R> {
 public:
  static AboutLearner about() {
    return {.name = "hebb",
            .summary = "Strengthens the synapses that are active when their unit fires",
            .parameters = with_feature_parameters(
                {
                    Parameter::real("learning_rate", 0.2, "k")
                        .within(0, 1000)
                        .tune(0.0001, 1)
                        .preset("arm", 0.0006)
                        .preset("two-handed", 0.0006)
                        .preset("grid", 0.004)
                        .preset("saved grid", 0.05),
                    Parameter::real("noise", 0.5, "the deviation of each motor's noise")
                        .within(0, 100)
                        .tune(0.03, 3)
                        .preset("arm", 1.8)
                        .preset("two-handed", 1.8)
                        .preset("grid", 0.8)
                        .preset("saved grid", 0.1),
                    Parameter::flag("centre", false, "subtract from each feature the mean of them all")
                        .preset("grid", true)
                        .preset("saved grid", true)
                        .unless("features", "fields"),
                    Parameter::flag("needs_stimulus", false, "where every sense is 0, so is every feature")
                        .preset("grid", true)
                        .unless("features", "senses"),
                },
                {{"arm", {12, 4}}, {"two-handed", {12, 4}}, {"grid", {20, 3}}}),
            .actions = MotorNetwork<R>::actions(),
            .tuned_on = {"trunk", "landmark"},
            .form = "motors"};
  }
  static Needs needs(const Parameters& parameters, const Offer& offer) {
    return MotorNetwork<R>::needs_with(Channel::teacher, parameters, offer);
  }

  explicit Hebb(const LearnerSetup& setup)
      : MotorNetwork<R>(setup),
        k_(setup.parameters.real("learning_rate")),
        centre_(setup.parameters.flag("centre") && setup.parameters.text("features") != "fields"),
        needs_stimulus_(setup.parameters.flag("needs_stimulus")),
        x_(features.size()) {}

  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    features.template code<R>(percept.senses, x_);
    if (centre_) {
      const R mean = std::accumulate(x_.begin(), x_.end(), R(0.F)) / static_cast<float>(x_.size());
      for (R& feature : x_) feature -= mean;
    }
    if (needs_stimulus_) blank_without_stimulus(percept.senses);
    motors.fire(w.values(), x_, action, random);
  }

  void learn(const BasicPercept<R>& /*percept*/, const BasicFeedback<R>& feedback,
             BasicRandom<R>& /*random*/) override {
    for (std::size_t i = 0; i < motors.size(); ++i) {
      const R y = 2.F * motors.taught(feedback.teacher, i) - 1.F;
      add_scaled(w.row(i), k_ * y, x_);
      normalise(w.row(i));
    }
  }

 private:
  /// Places with no stimulus look alike, so there the teacher forces each motor off more often than on. If
  /// they had features, the rule would silence every motor in all of them.
  void blank_without_stimulus(std::span<const R> senses) {
    Mask<R> stimulated(false);
    for (const R& sense : senses) stimulated = stimulated || sense != 0.F;
    for (R& feature : x_) feature = select(stimulated, feature, 0.F);
  }

  static void normalise(std::span<R> weights) {
    const R scale = 1.F / sqrt(max(dot(weights, weights), R(1e-12F)));
    for (R& weight : weights) weight *= scale;
  }

  using MotorNetwork<R>::features;
  using MotorNetwork<R>::motors;
  using MotorNetwork<R>::w;
  float k_;
  bool centre_, needs_stimulus_;
  std::vector<R> x_;
};

METAHILL_REGISTER(Hebb);

}  // namespace
}  // namespace metahill
