#include <Eigen/Core>
#include <metahill/api/learner.hpp>

namespace {

using namespace metahill;

/// Tabular Q-learning, with the change of payoff as its reward:
///     Q(s, a) += alpha (r + gamma max Q(s', .) - Q(s, a))
class QLearning final : public Learner {
 public:
  static AboutLearner about() {
    return {.name = "q-learning",
            .summary = "A table of values for each state and move",
            .parameters = {Parameter::real("alpha", 0.5, "the learning rate").within(0, 1).tune(0.1, 1),
                           Parameter::real("gamma", 0.5, "the discount").within(0, 1),
                           Parameter::real("epsilon", 0.05, "the chance of a random move").within(0, 1)},
            .actions = {ActionKind::motors},
            .tuned_on = {"landmark"}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& offer) {
    if (offer.states == 0 || offer.action.size() != 2)
      throw InputError("q-learning needs counted states and two axes");
    return {.channels = {Channel::senses, Channel::payoff}};
  }

  explicit QLearning(const LearnerSetup& setup)
      : alpha_(setup.parameters.real("alpha")),
        gamma_(setup.parameters.real("gamma")),
        epsilon_(setup.parameters.real("epsilon")),
        q_(Eigen::MatrixXf::Zero(moves, setup.offer.states)) {}

  void act(const Percept& percept, std::span<float> action, Random& random) override {
    const auto values = q_.col(state(percept));
    move_ = static_cast<int>(random.index(moves));  // it also breaks ties
    if (random.uniform() >= epsilon_ && values[move_] < values.maxCoeff()) values.maxCoeff(&move_);
    const int row = move_ / 3;
    action[0] = static_cast<float>(move_ % 3 - 1);
    action[1] = static_cast<float>(row - 1);
  }

  void learn(const Percept& percept, const Feedback& feedback, Random& /*random*/) override {
    const bool over = feedback.ended() && !feedback.timed_out();  // a time-out only cuts the episode short
    const float target =
        feedback.payoff - percept.payoff + (over ? 0 : gamma_ * q_.col(state(*feedback.next)).maxCoeff());
    q_(move_, state(percept)) += alpha_ * (target - q_(move_, state(percept)));
  }

  void fields(Fields& visit) override { visit.weights("Q", q_); }

 private:
  static constexpr int moves = 9;
  static int state(const Percept& percept) { return static_cast<int>(percept.state); }

  float alpha_, gamma_, epsilon_;
  Eigen::MatrixXf q_;
  int move_ = 0;
};

METAHILL_REGISTER(QLearning);

}  // namespace
