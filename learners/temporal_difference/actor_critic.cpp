#include "learners/temporal_difference/choices.hpp"
#include "learners/temporal_difference/presets.hpp"
#include "learners/temporal_difference/traced_weights.hpp"
#include "metahill/api/learner.hpp"

namespace metahill {
namespace {

/// Barto, Sutton and Anderson's (1983) search element and critic. The actor takes action b with a chance p_b
/// in proportion to exp(w_b . x). The critic's surprise then teaches both, along fading traces:
///     delta = r + gamma v . x' - v . x
///     u   = lambda_v u   + (1 - lambda_v) x                  v   += beta delta u
///     e_b = lambda_w e_b + (1 - lambda_w) (y_b - p_b) x      w_b += alpha delta e_b
/// where y_b is 1 for the action taken, and else 0. In 1983 an even chance stood in place of p_b. Each axis
/// of a real action has an actor of its own.
template <class R>
class ActorCritic final : public BasicLearner<R> {
 public:
  static AboutLearner about() {
    const auto decay = [](const char* name, double value, const char* meaning) {
      return Parameter::real(name, value, meaning).within(0, 0.999).tune(0, 0.98).from(Origin::source);
    };
    std::vector<Parameter> parameters{
        Parameter::real("learning_rate", 0.3, "alpha: the actor's").within(0, 1e4).tune(0.003, 30),
        Parameter::real("critic_rate", 0.5, "beta").within(0, 10).tune(0.01, 4).from(Origin::source),
        Parameter::real("discount", 0.95, "gamma").within(0, 1).tune(0, 1).from(Origin::source),
        Parameter::real("exploration", 0, "the chance of a random choice").within(0, 1).tune(0, 0.4),
        decay("actor_decay", 0.9, "lambda_w: what a step leaves of the actor's traces"),
        decay("critic_decay", 0.8, "lambda_v: likewise of the critic's"),
        Parameter::choice("eligibility", {"gradient", "even"},
                          "what an action is measured from: its chance p_b, or an even chance as in 1983")
            .preset("arm", "even")
            .preset("two-handed", "even"),
        Choices::parameter()};
    parameters = with_presets(
        std::move(parameters),
        {"learning_rate", "critic_rate", "discount", "exploration", "actor_decay", "critic_decay"},
        {{"acrobot", {0.3, 2, 1, 0, 0.9, 0.95}},
         {"arm", {0.1, 0.03, 0.95, 0.1, 0, 0}},
         {"bandit", {2, 0.5, 0.95, 0, 0.9, 0.8}},
         {"cart-pole", {0.3, 0.5, 1, 0, 0.9, 0.95}},
         {"grid", {1, 0.3, 0, 0, 0, 0.9}},
         {"lake", {10, 1, 1, 0, 0.5, 0.95}},
         {"maze", {0.1, 1, 0.99, 0, 0.5, 0.8}},
         {"mountain-car", {1, 2, 0.99, 0, 0.8, 0.9}},
         {"pendulum", {0.3, 1, 0.95, 0, 0.8, 0}},
         {"two-handed", {0.1, 0.03, 0.95, 0.1, 0, 0}}});
    return {
        .name = "actor-critic",
        .summary = "Barto, Sutton and Anderson's noisy actor, taught by a critic that predicts the reward",
        .parameters = Coding::with_parameters(std::move(parameters)),
        .actions = Choices::actions(),
        .tuned_on = worlds_with_presets()};
  }

  static Needs needs(const Parameters& parameters, const Offer& offer) {
    return needs_of_features(parameters, offer, Choices(parameters, offer.action).labels().size() + 1);
  }

  explicit ActorCritic(const LearnerSetup& setup)
      : coding_(setup.parameters, setup.offer),
        choices_(setup.parameters, setup.offer.action),
        levels_(choices_.levels()),
        alpha_(setup.parameters.real("learning_rate") / static_cast<float>(coding_.active())),
        beta_(setup.parameters.real("critic_rate") / static_cast<float>(coding_.active())),
        gamma_(setup.parameters.real("discount")),
        lambda_w_(setup.parameters.real("actor_decay")),
        lambda_v_(setup.parameters.real("critic_decay")),
        epsilon_(setup.parameters.real("exploration")),
        even_(setup.parameters.text("eligibility") == "even"),
        x_(coding_, setup.offer),
        p_(choices_.labels().size()),
        chosen_(choices_.axes()),
        w_(coding_.size(), p_.size()),
        v_(coding_.size(), 1) {}

  void begin_episode(Mask<R> starting, const BasicPercept<R>& /*percept*/,
                     BasicRandom<R>& /*random*/) override {
    w_.clear_traces(starting);
    v_.clear_traces(starting);
  }

  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    x_.find(percept);
    w_.sum(x_, p_);
    for (std::size_t axis = 0; axis < action.size(); ++axis) {
      const std::span<R> p(&p_[axis * levels_], levels_);
      softmax(p);
      for (R& chance : p) chance = (1 - epsilon_) * chance + epsilon_ / static_cast<float>(levels_);
      R draw = random.uniform();
      chosen_[axis] = 0.F;
      for (const R& chance : p.first(levels_ - 1)) chosen_[axis] += indicator((draw -= chance) >= 0.F);
      action[axis] = choices_.action(chosen_[axis]);
    }
  }

  void learn(const BasicPercept<R>& /*percept*/, const BasicFeedback<R>& feedback,
             BasicRandom<R>& /*random*/) override {
    w_.fade(lambda_w_);
    for (std::size_t b = 0; b < p_.size(); ++b) {
      const R y = indicator(chosen_[b / levels_] == static_cast<float>(b % levels_));
      w_.add_to_traces(x_, static_cast<float>(b), y - (even_ ? R(1 / static_cast<float>(levels_)) : p_[b]));
    }
    v_.fade(lambda_v_);
    const R value = v_.add_to_traces(x_, 0.F, 1.F);

    R next_value = 0.F;
    x_.find(*feedback.next);
    v_.sum(x_, {&next_value, 1});
    const R delta = feedback.reward + select(feedback.terminated(), R(0.F), gamma_ * next_value) - value;
    w_.add(alpha_ * (1 - lambda_w_) * delta);
    v_.add(beta_ * (1 - lambda_v_) * delta);
    feedback.log("td_error", abs(delta));
  }

  void fields(Fields& visit) override {
    w_.show(visit, "w", {coding_.goals, {}, choices_.labels()});
    v_.show(visit, "v", {coding_.goals});
  }

 private:
  static void softmax(std::span<R> values) {
    R greatest = values[0];
    for (const R& value : values) greatest = max(value, greatest);
    R sum = 0.F;
    for (R& value : values) sum += value = exp(value - greatest);
    for (R& value : values) value /= sum;
  }

  Coding coding_;
  Choices choices_;
  std::size_t levels_;
  float alpha_, beta_;  ///< shared among the active features
  float gamma_, lambda_w_, lambda_v_, epsilon_;
  bool even_;
  ActiveFeatures<R> x_;
  std::vector<R> p_, chosen_;
  TracedWeights<R> w_, v_;
};

METAHILL_REGISTER(ActorCritic);

}  // namespace
}  // namespace metahill
