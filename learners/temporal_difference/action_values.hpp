#pragma once

#include "learners/temporal_difference/choices.hpp"
#include "learners/temporal_difference/traced_weights.hpp"
#include "metahill/api/learner.hpp"

namespace metahill {

/// The declaration that Sarsa and Q-learning share.
[[nodiscard]] AboutLearner about_action_values(std::string name, std::string summary);

/// Action values Q(s, a) = w_a . x(s), and an epsilon-greedy choice by them. On several axes, Q is the sum of
/// a term for each, so the best action is the best level of each axis. A subclass adds the rule.
template <class R>
class ActionValueLearner : public BasicLearner<R> {
 public:
  static Needs needs(const Parameters& parameters, const Offer& offer) {
    return needs_of_features(parameters, offer, Choices(parameters, offer.action).labels().size());
  }

  explicit ActionValueLearner(const LearnerSetup& setup)
      : gamma(setup.parameters.real("discount")),
        lambda(setup.parameters.real("lambda")),
        rate_(setup.parameters.real("learning_rate")),
        epsilon_(setup.parameters.real(setup.frozen ? "frozen_exploration" : "exploration")),
        averages_(setup.parameters.flag("sample_average")),
        coding_(setup.parameters, setup.offer),
        choices_(setup.parameters, setup.offer.action),
        levels_(choices_.levels()),
        share_(1 / static_cast<float>(coding_.active() * choices_.axes())),
        x_(coding_, setup.offer),
        q_(choices_.labels().size()),
        chosen_(choices_.axes()),
        w_(coding_.size(), q_.size(), share_ * setup.parameters.real("initial_value")),
        visits_(averages_ ? coding_.size() : 0, q_.size()) {}

  void begin_episode(Mask<R> starting, const BasicPercept<R>& /*percept*/,
                     BasicRandom<R>& /*random*/) override {
    w_.clear_traces(starting);
  }

  void fields(Fields& visit) override {
    w_.show(visit, "Q", {coding_.goals, {}, choices_.labels()});
    if (averages_) visits_.show(visit, "visits", {coding_.goals, {}, choices_.labels()});
  }

 protected:
  /// Makes this the state that the other methods speak of.
  void look_at(const BasicPercept<R>& percept) {
    x_.find(percept);
    w_.sum(x_, q_);
  }

  /// max Q(s, .)
  [[nodiscard]] R best_value() const {
    R sum = 0.F;
    for (std::size_t axis = 0; axis < chosen_.size(); ++axis) sum += best_on(axis);
    return sum;
  }

  /// Chooses the action a in those lanes, and returns Q(s, a). Each axis explores with chance epsilon, and
  /// ties are broken at random.
  R choose(const Mask<R>& where, BasicRandom<R>& random) {
    R sum = 0.F;
    for (std::size_t axis = 0; axis < chosen_.size(); ++axis) {
      const std::span<const R> q(&q_[axis * levels_], levels_);
      const R enough =
          select(random.uniform(where) < epsilon_, -std::numeric_limits<float>::infinity(), best_on(axis));
      R candidates = 0.F;
      for (const R& value : q) candidates += indicator(value >= enough);
      R to_pass = floor(random.uniform(where) * candidates);
      R level = 0.F;
      R value = q[0];
      for (std::size_t next = 1; next < levels_; ++next) {
        to_pass -= indicator(q[next - 1] >= enough);
        level += indicator(to_pass >= 0.F);
        value = select(to_pass >= 0.F, q[next], value);
      }
      chosen_[axis] = select(where, level, chosen_[axis]);
      sum += value;
    }
    return sum;
  }

  void write(std::span<R> action) const {
    for (std::size_t axis = 0; axis < action.size(); ++axis) action[axis] = choices_.action(chosen_[axis]);
  }

  /// z *= factor, and then z = 1 for the features of (s, a). Returns Q(s, a).
  R trace(const R& factor) {
    w_.fade(factor);
    R value = 0.F;
    for (std::size_t axis = 0; axis < chosen_.size(); ++axis) value += w_.replace_traces(x_, column(axis));
    alpha_ = averages_ ? 1.F / count_visit() : R(rate_);
    return value;
  }

  /// w += alpha delta z, where the active weights share alpha.
  void correct(const R& delta, const BasicFeedback<R>& feedback) {
    w_.add(share_ * alpha_ * delta);
    feedback.log("td_error", abs(delta));
  }

  float gamma, lambda;

 private:
  [[nodiscard]] R column(std::size_t axis) const {
    return chosen_[axis] + static_cast<float>(axis * levels_);
  }

  [[nodiscard]] R best_on(std::size_t axis) const {
    R best = q_[axis * levels_];
    for (std::size_t level = 1; level < levels_; ++level) best = max(q_[axis * levels_ + level], best);
    return best;
  }

  /// Returns the visits to (s, a) so far; with tiles, the mean of its features'.
  R count_visit() {
    R earlier = 0.F;
    for (std::size_t axis = 0; axis < chosen_.size(); ++axis)
      earlier += visits_.replace_traces(x_, column(axis));
    visits_.add(1.F);
    visits_.fade(0.F);
    return fma(earlier, R(share_), R(1.F));
  }

  float rate_, epsilon_;
  bool averages_;
  Coding coding_;
  Choices choices_;
  std::size_t levels_;
  float share_;  ///< 1 over the number of weights in a value
  R alpha_ = 0.F;
  ActiveFeatures<R> x_;
  std::vector<R> q_, chosen_;
  TracedWeights<R> w_, visits_;
};

}  // namespace metahill
