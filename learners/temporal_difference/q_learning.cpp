#include "learners/temporal_difference/action_values.hpp"

namespace metahill {
namespace {

/// Watkins's Q(lambda) with replacing traces. It learns the value of acting greedily, whatever it does:
///     z *= gamma lambda if a was greedy, else 0;  then z = 1 for the features of (s, a)
///     w += alpha (r + gamma max Q(s', .) - Q(s, a)) z
template <class R>
class QLearning final : public ActionValueLearner<R> {
 public:
  static AboutLearner about() {
    return about_action_values("q-learning", "Learns the values of the best actions, in a table or on tiles");
  }

  using ActionValueLearner<R>::ActionValueLearner;

  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    this->look_at(percept);
    greedy_ = this->choose(Mask<R>(true), random) == this->best_value();
    this->write(action);
  }

  void learn(const BasicPercept<R>& /*percept*/, const BasicFeedback<R>& feedback,
             BasicRandom<R>& /*random*/) override {
    const R value = this->trace(select(greedy_, R(this->gamma * this->lambda), R(0.F)));
    this->look_at(*feedback.next);
    const R target =
        feedback.reward + select(feedback.terminated(), R(0.F), this->gamma * this->best_value());
    this->correct(target - value, feedback);
  }

 private:
  Mask<R> greedy_{};
};

METAHILL_REGISTER(QLearning);

}  // namespace
}  // namespace metahill
