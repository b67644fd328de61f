#include <algorithm>
#include <array>

#include "metahill/api/learner.hpp"

namespace metahill {
namespace {

/// Identifies a plant  y(t+1) = theta . phi,  phi = (y(t), y(t-1), u(t), u(t-1)),  and controls it as if the
/// estimate were true. With e the error of the prediction:
///     rls      K = P phi / (lambda + phi' P phi);  theta += K e;  P = (P - K phi' P) / lambda
///     adaline  theta += k e phi / (0.01 + phi . phi)
class AdaptiveController final : public Learner {
 public:
  static AboutLearner about() {
    return {
        .name = "adaptive-controller",
        .summary = "Estimates a plant by recursive least squares or Adaline, and inverts the estimate",
        .parameters =
            {Parameter::choice("estimator", {"rls", "adaline", "none"}, "`none` makes it a fixed controller"),
             Parameter::real("forgetting", 0.98, "lambda, for rls; 1 forgets nothing")
                 .within(0.5, 1)
                 .tune(0.8, 1)
                 .only_with("estimator", {std::string("rls")}),
             Parameter::real("learning_rate", 0.5, "k, for adaline")
                 .within(0, 2)
                 .tune(0.05, 1.5)
                 .only_with("estimator", {std::string("adaline")}),
             Parameter::reals("estimate", {0, 0, 1, 0}, "a1, a2, b1, b2 at the start").within(-100, 100)},
        .actions = {ActionKind::vector},
        .tuned_on = {"plant"}};
  }
  static Needs needs(const Parameters& parameters, const Offer& offer) {
    if (parameters.reals("estimate").size() != 4)
      throw ParameterError("estimate", "give four numbers: a1, a2, b1, b2");
    if (offer.senses.size() != 3 || offer.cue_size != 1 || offer.action.size() != 1) {
      throw InputError(
          "adaptive-controller senses y(t), y(t-1) and u(t-1) and is cued with a reference, so it needs a "
          "world such as `plant`");
    }
    return {.channels = {Channel::senses, Channel::cue}};
  }

  explicit AdaptiveController(const LearnerSetup& setup)
      : rls_(setup.parameters.text("estimator") == "rls"),
        k_(setup.parameters.text("estimator") == "adaline" ? setup.parameters.real("learning_rate") : 0),
        lambda_(setup.parameters.real("forgetting")),
        limit_(setup.offer.action.limit) {
    std::ranges::copy(setup.parameters.reals("estimate"), theta_.begin());
    for (std::size_t i = 0; i < terms; ++i) p_row(i)[i] = 100;
  }

  void act(const Percept& percept, std::span<float> action, Random& /*random*/) override {
    constexpr float least_gain = 0.1F;
    const float b1 = std::copysign(max(abs(theta_[2]), least_gain), theta_[2]);
    action[0] = clip((percept.cue[0] - dot(theta_, regressors(percept, 0))) / b1, -limit_, limit_);
  }

  void learn(const Percept& percept, const Feedback& feedback, Random& /*random*/) override {
    const Vector phi = regressors(percept, feedback.moved[0]);
    const float e = feedback.next->senses[0] - dot(theta_, phi);
    if (!rls_) return add_scaled(theta_, k_ * e / (0.01F + dot(phi, phi)), phi);
    Vector p_phi{};
    for (std::size_t i = 0; i < terms; ++i) p_phi[i] = dot(p_row(i), phi);
    const float scale = 1 / (lambda_ + dot(phi, p_phi));
    add_scaled(theta_, e * scale, p_phi);
    for (std::size_t i = 0; i < terms; ++i) {
      // The brackets keep P symmetric to the bit.
      for (std::size_t j = 0; j < terms; ++j)
        p_row(i)[j] = (p_row(i)[j] - scale * (p_phi[i] * p_phi[j])) / lambda_;
    }
  }

  void fields(Fields& visit) override {
    static const Texts names{"a1", "a2", "b1", "b2"};
    visit.weights("estimate", theta_, {.columns = names});
    visit.weights("P", p_);
  }

 private:
  static constexpr std::size_t terms = 4;
  using Vector = std::array<float, terms>;

  std::span<float> p_row(std::size_t i) { return {&p_[i * terms], terms}; }
  static Vector regressors(const Percept& percept, float u) {
    return {percept.senses[0], percept.senses[1], u, percept.senses[2]};
  }

  bool rls_;
  float k_, lambda_, limit_;
  Vector theta_{};
  std::array<float, terms * terms> p_{};
};

METAHILL_REGISTER(AdaptiveController);

}  // namespace
}  // namespace metahill
