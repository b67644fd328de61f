#include <limits>

#include "metahill/api/learner.hpp"
#include "metahill/api/per_goal.hpp"

namespace metahill {
namespace {

/// Samuel on a control world: a linear evaluation, v = w . terms, with one move of lookahead. It takes the
/// move that it values most, and corrects the hyperplane by how far it misjudged the change of payoff:
///     w += rate (dz - w . dx) dx / |dx|^2,  where dx is the change of the terms
template <class R>
class Samuel final : public BasicLearner<R> {
 public:
  static AboutLearner about() {
    return {
        .name = "samuel",
        .summary = "Looks ahead with a linear evaluation, which it learns",
        .parameters =
            {
                Parameter::real("learning_rate", 0.3, "the share of an error that one step corrects")
                    .within(0, 2)
                    .tune(0.01, 1)
                    .preset("arm", 0.08)
                    .preset("two-handed", 0.08)
                    .preset("grid", 0.015),
                Parameter::real("exploration", 0.05, "the chance of a random move")
                    .within(0, 1)
                    .tune(0.01, 0.3)
                    .preset("grid", 0.02),
                Parameter::integer("patience", 10,
                                   "steps without a new best payoff, after which it holds one random move")
                    .within(1, 1e6)
                    .preset("grid", 3)
                    .unless("escape", 0.0),
                Parameter::integer("escape", 0, "how many steps it holds that move, to undo a kink")
                    .within(0, 1e6)
                    .preset("arm", 10)
                    .preset("two-handed", 10)
                    .preset("grid", 3),
            },
        .actions = {ActionKind::vector, ActionKind::motors, ActionKind::choice},
        .tuned_on = {"trunk", "landmark"},
        .form = "motors"};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& offer) {
    return {.channels = Channels{Channel::payoff, Channel::successors} | listed_goals(offer),
            .next_percept = false};
  }

  explicit Samuel(const LearnerSetup& setup)
      : w_(setup.offer, 1, setup.offer.terms.size()),
        offer_(setup.offer),
        rate_(setup.parameters.real("learning_rate")),
        exploration_(setup.parameters.real("exploration")),
        patience_(setup.parameters.real("patience")),
        escape_(setup.parameters.real("escape")),
        dx_(setup.offer.terms.size()) {}

  void begin_episode(Mask<R> starting, const BasicPercept<R>& percept, BasicRandom<R>& /*random*/) override {
    w_.pose(starting, percept.goal);
    best_payoff_ = select(starting, percept.payoff, best_payoff_);
    stalled_ = select(starting, 0.F, stalled_);
    holding_ = select(starting, 0.F, holding_);
  }

  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    const R any_move = random.below(static_cast<int>(offer_.moves.size()));
    const Mask<R> explores = random.uniform() < exploration_;
    const Mask<R> escapes = escaping(percept.payoff, any_move);
    const R move = select(escapes, held_move_, select(explores, any_move, best_move(percept, any_move)));

    for_each_lane(percept.live, [&](int lane) {
      const auto chosen = static_cast<std::size_t>(in_lane(move, lane));
      for (std::size_t i = 0; i < action.size(); ++i) set_lane(action[i], lane, offer_.moves[chosen][i]);
      for (std::size_t t = 0; t < dx_.size(); ++t)
        set_lane(dx_[t], lane, in_lane(successor(percept, chosen)[t], lane));
    });
    for (std::size_t t = 0; t < dx_.size(); ++t)
      dx_[t] = select(percept.live, dx_[t] - percept.terms[t], 0.F);
  }

  void learn(const BasicPercept<R>& percept, const BasicFeedback<R>& feedback,
             BasicRandom<R>& /*random*/) override {
    constexpr float least_change = 1e-6F;  // a blocked move changes no term
    const R error = feedback.payoff - percept.payoff - dot(w_.values(), dx_);
    add_scaled(w_.values(), rate_ * error / (dot(dx_, dx_) + least_change), dx_);
  }

  void fields(Fields& visit) override {
    w_.show(visit, "w", {}, offer_.terms);
    visit.activity("best payoff", best_payoff_);
    visit.activity("stalled", stalled_);
    visit.activity("holding", holding_);
    visit.activity("held move", held_move_);
  }

 private:
  [[nodiscard]] std::span<const R> successor(const BasicPercept<R>& percept, std::size_t move) const {
    return {&percept.successors[move * dx_.size()], dx_.size()};
  }

  /// `tied` wins a tie, so that zero weights move at random.
  R best_move(const BasicPercept<R>& percept, R tied) {
    R best = 0.F;
    R best_value = -std::numeric_limits<float>::infinity();
    for (std::size_t move = 0; move < offer_.moves.size(); ++move) {
      const R number = static_cast<float>(move);
      const R value = dot(w_.values(), successor(percept, move));
      best = select(value > best_value || (value == best_value && number == tied), number, best);
      best_value = max(value, best_value);
    }
    return best;
  }

  /// One move of lookahead cannot see out of a kink; holding any move for a while can.
  Mask<R> escaping(R payoff, R any_move) {
    const Mask<R> held = holding_ > 0.F;
    stalled_ = select(payoff > best_payoff_ || held, 0.F, stalled_ + 1.F);
    best_payoff_ = select(held, payoff, max(payoff, best_payoff_));
    const Mask<R> stuck = stalled_ >= patience_;
    held_move_ = select(stuck, any_move, held_move_);
    holding_ = select(stuck, escape_, max(holding_ - 1.F, R(0.F)));
    return holding_ > 0.F;
  }

  PerGoal<R> w_;
  R best_payoff_ = 0.F, stalled_ = 0.F, holding_ = 0.F, held_move_ = 0.F;
  const Offer& offer_;
  float rate_, exploration_, patience_, escape_;
  std::vector<R> dx_;
};

METAHILL_REGISTER(Samuel);

}  // namespace
}  // namespace metahill
