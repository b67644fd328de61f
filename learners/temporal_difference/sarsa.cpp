#include "learners/temporal_difference/action_values.hpp"

namespace metahill {
namespace {

/// Sarsa(lambda) with replacing traces. It learns the value of what it does, exploration included:
///     z *= gamma lambda,  then z = 1 for the features of (s, a)
///     w += alpha (r + gamma Q(s', a') - Q(s, a)) z,  where a' is the action that it takes next
template <class R>
class Sarsa final : public ActionValueLearner<R> {
 public:
  static AboutLearner about() {
    return about_action_values("sarsa",
                               "Learns the values of the actions that it takes, in a table or on tiles");
  }

  using ActionValueLearner<R>::ActionValueLearner;

  void begin_episode(Mask<R> starting, const BasicPercept<R>& percept, BasicRandom<R>& random) override {
    ActionValueLearner<R>::begin_episode(starting, percept, random);
    has_chosen_ = has_chosen_ && !starting;
  }

  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    if (any(percept.live && !has_chosen_)) {
      this->look_at(percept);
      this->choose(!has_chosen_, random);
    }
    this->write(action);
    has_chosen_ = Mask<R>(false);
  }

  void learn(const BasicPercept<R>& /*percept*/, const BasicFeedback<R>& feedback,
             BasicRandom<R>& random) override {
    const R value = this->trace(this->gamma * this->lambda);
    has_chosen_ = Mask<R>(true);
    this->look_at(*feedback.next);
    const R next_value = this->choose(has_chosen_, random);
    const R target = feedback.reward + select(feedback.terminated(), R(0.F), this->gamma * next_value);
    this->correct(target - value, feedback);
  }

 private:
  Mask<R> has_chosen_{};  ///< whether `learn` has already chosen the next action
};

METAHILL_REGISTER(Sarsa);

}  // namespace
}  // namespace metahill
