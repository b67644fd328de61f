#include <Eigen/Core>
#include <metahill/api/learner.hpp>

namespace {

using namespace metahill;

/// Dyna-Q. It remembers the last result of each move, and learns from real and remembered moves alike:
///     Q(s, a) += alpha (r + gamma max Q(s', .) - Q(s, a))
class DynaQ final : public Learner {
 public:
  static AboutLearner about() {
    return {.name = "dyna-q",
            .summary = "Q-learning that also rehearses remembered moves",
            .parameters = {Parameter::real("learning_rate", 0.5, "alpha").within(0, 1).tune(0.1, 1),
                           Parameter::real("discount", 0.95, "gamma").within(0, 1),
                           Parameter::real("exploration", 0.1, "the chance of a random move").within(0, 1),
                           Parameter::integer("rehearsals", 20, "for each real move").within(0, 1000)},
            .actions = {ActionKind::choice},
            .tuned_on = {"grid"}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& offer) {
    if (offer.states == 0) throw InputError("dyna-q needs a world that numbers its states");
    return {.channels = {Channel::senses, Channel::reward}, .series = {"td_error"}};
  }

  explicit DynaQ(const LearnerSetup& setup)
      : alpha_(setup.parameters.real("learning_rate")),
        gamma_(setup.parameters.real("discount")),
        epsilon_(setup.frozen ? 0 : setup.parameters.real("exploration")),
        rehearsals_(setup.parameters.integer("rehearsals")),
        q_(Eigen::ArrayXXf::Zero(std::ssize(setup.offer.action.names), setup.offer.states)),
        reward_(q_),
        next_(q_ + untried) {}

  void act(const Percept& percept, std::span<float> action, Random& random) override {
    const auto values = q_.col(static_cast<int>(percept.state));
    choice_ = static_cast<int>(random.index(values.size()));  // it also breaks ties
    if (random.uniform() >= epsilon_ && values[choice_] < values.maxCoeff()) values.maxCoeff(&choice_);
    action[0] = static_cast<float>(choice_);
  }

  void learn(const Percept& percept, const Feedback& feedback, Random& random) override {
    const Eigen::Index move = static_cast<int>(percept.state) * q_.rows() + choice_;
    reward_(move) = feedback.reward;
    next_(move) = feedback.terminated() ? ending : feedback.next->state;  // a time-out is no ending
    feedback.log("td_error", std::abs(update(move)));
    for (int i = 0; i < rehearsals_; ++i) {
      const auto remembered = static_cast<Eigen::Index>(random.index(q_.size()));
      if (next_(remembered) != untried) update(remembered);
    }
  }

  void fields(Fields& visit) override {
    visit.weights("Q", q_);
    visit.weights("reward", reward_);
    visit.weights("next", next_);
  }

 private:
  static constexpr float untried = -1, ending = -2;

  /// Applies the rule to a move, and returns its error.
  float update(Eigen::Index move) {
    const float ahead = next_(move) == ending ? 0 : q_.col(static_cast<int>(next_(move))).maxCoeff();
    const float error = reward_(move) + gamma_ * ahead - q_(move);
    q_(move) += alpha_ * error;
    return error;
  }

  float alpha_, gamma_, epsilon_;
  int rehearsals_;
  Eigen::ArrayXXf q_, reward_, next_;  ///< a column for each state, and a row for each action
  int choice_ = 0;
};

METAHILL_REGISTER(DynaQ);

}  // namespace
