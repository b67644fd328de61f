#include "learners/common/linear_units.hpp"
#include "metahill/api/learner.hpp"

namespace metahill {
namespace {

/// Widrow and Hoff's linear unit:  w += k (Y - w . x) x.  In conditioning this is Rescorla and Wagner's rule.
class Adaline final : public Learner {
 public:
  static AboutLearner about() {
    return {
        .name = "adaline",
        .summary = "Linear units that learn from the size of their error",
        .parameters = {Parameter::real("learning_rate", 0.1, "k")
                           .within(0, 100)
                           .tune(0.003, 1)
                           .preset("conditioning", 0.12),
                       Parameter::flag("normalised", true, "divide each step by |x|^2, which keeps it stable")
                           .preset("conditioning", false)},
        .actions = {ActionKind::pattern, ActionKind::label},
        .tuned_on = {"conditioning"}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) {
    return {.channels = {Channel::senses, Channel::teacher}, .next_percept = false};
  }

  explicit Adaline(const LearnerSetup& setup)
      : offer_(setup.offer),
        k_(setup.parameters.real("learning_rate")),
        normalised_(setup.parameters.flag("normalised")) {}

  void act(const Percept& percept, std::span<float> action, Random& /*random*/) override {
    units_.respond(percept.senses);
    units_.answer(offer_.action.kind, action);
  }

  void learn(const Percept& percept, const Feedback& feedback, Random& /*random*/) override {
    const float k = normalised_ ? k_ / (0.01F + dot(percept.senses, percept.senses)) : k_;
    for (std::size_t i = 0; i < units_.size(); ++i) {
      const float wanted =
          names_classes() ? indicator(feedback.teacher[0] == static_cast<float>(i)) : feedback.teacher[i];
      units_.add(i, k * (wanted - units_.y()[i]), percept.senses);
    }
  }

  void fields(Fields& visit) override {
    units_.show([&](auto& w) { visit.weights("w", w, {{}, offer_.action.names, offer_.senses}); });
  }

 private:
  [[nodiscard]] bool names_classes() const { return offer_.action.kind == ActionKind::label; }

  const Offer& offer_;
  float k_;
  bool normalised_;
  LinearUnits units_{offer_.action.names.size(), offer_.senses.size()};
};

METAHILL_REGISTER(Adaline);

}  // namespace
}  // namespace metahill
