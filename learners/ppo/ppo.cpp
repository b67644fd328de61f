#include <numeric>

#include "learners/ppo/inputs.hpp"
#include "learners/ppo/policy.hpp"
#include "learners/ppo/rollout.hpp"
#include "metahill/api/learner.hpp"
#include "metahill/support/stopping.hpp"

namespace metahill::ppo {
namespace {

/// Proximal policy optimisation, as Stable-Baselines3 has it. After each rollout, Adam takes several passes
/// over it, in shuffled batches, down the mean of
///     -min(r A, clip(r, 1 - e, 1 + e) A) + c_v (V(x) - R)^2 - c_h H(pi)
/// r is the action's chance now over its chance when it was taken, A its advantage, standardised in each
/// batch, and R the return that the advantage implies. The actor, pi, and the critic, V, are separate
/// networks.
class Ppo final : public Learner {
 public:
  static AboutLearner about() {
    std::vector parameters{
        Parameter::real("learning_rate", 3e-4, "Adam's").within(0, 1).tune(3e-5, 3e-3),
        Parameter::real("discount", 0.99, "gamma").within(0, 1).tune(0.8, 0.999),
        Parameter::real("lambda", 0.95, "how far ahead an advantage looks").within(0, 1).tune(0.5, 1),
        Parameter::integer("rollout", 2048, "steps between updates").within(2, 100'000).tune(128, 4096),
        Parameter::integer("batch", 64, "steps in each of Adam's steps; at most the rollout")
            .within(2, 10'000),
        Parameter::integer("epochs", 10, "passes over each rollout").within(1, 100),
        Parameter::real("clip", 0.2, "e: how far the ratio of chances may move from 1").within(0, 10),
        Parameter::real("value_weight", 0.5, "c_v").within(0, 100),
        Parameter::real("entropy_weight", 0, "c_h").within(0, 100),
        Parameter::real("gradient_limit", 0.5, "a longer gradient is cut to this length; 0 for no limit")
            .within(0, 1e6),
        Parameter::integer("hidden_layers", 2, "in the actor, and in the critic").within(1, 8),
        Parameter::integer("hidden_units", 64, "in each of them").within(1, 512),
        Parameter::choice("activation", {"tanh", "relu"}, "of the hidden units"),
        Parameter::real("deviation", 1, "of real actions, at first; it is learned")
            .within(1e-3, 100)
            .only_where([](const Offer& offer, const Parameters&) { return offer.action.bounded(); }),
        Parameter::flag("standardise", false, "scale each sense by its mean and deviation so far")};
    for (Parameter& parameter : parameters) parameter.origin = Origin::source;
    return {.name = "ppo",
            .summary = "Proximal policy optimisation: an actor and a critic, each a small neural network",
            .parameters = parameters,
            .actions = {ActionKind::choice, ActionKind::vector, ActionKind::motors},
            .tuned_on = {"cart-pole", "acrobot"}};
  }
  static Needs needs(const Parameters& parameters, const Offer& offer) {
    const bool cued = offer.channels.has(Channel::cue) && (offer.goals.size() > 1 || offer.cue_size > 0);
    return {
        .channels = Channels{Channel::senses, Channel::reward} | (cued ? Channels{Channel::cue} : Channels{}),
        .series = {"value_loss", "clip_fraction"},
        .fills_cache = true,
        .first_update = parameters.integer("rollout")};
  }

  explicit Ppo(const LearnerSetup& setup)
      : p_(setup.parameters),
        action_(setup.offer.action),
        frozen_(setup.frozen),
        inputs_(setup.offer, p_.flag("standardise")) {
    actor_.list_weights(weights_);
    critic_.list_weights(weights_);
    weights_.push_back(&policy_->log_deviation);
  }

  void begin_run(bool /*starting*/, Random& random) override {
    actor_.draw_weights(0.01F, random);
    critic_.draw_weights(1, random);
  }
  void begin_episode(bool /*starting*/, const Percept& /*percept*/, Random& /*random*/) override {
    rollout_.drop_unfinished_episode();
  }

  void act(const Percept& percept, std::span<float> action, Random& random) override {
    inputs_.write(percept, one_.x.row(0));
    actor_.forward(one_, one_z_);
    for (std::size_t j = 0; j < outputs_.size(); ++j) outputs_[j] = one_z_.row(j)[0];
    if (frozen_) {
      policy_->likeliest(outputs_, drawn_);
    } else {
      drawn_log_chance_ = policy_->draw(outputs_, drawn_, random);
    }
    for (std::size_t i = 0; i < action.size(); ++i)
      action[i] = action_.bounded() ? clip(drawn_[i], -action_.limit, action_.limit) : drawn_[i];
  }

  void learn(const Percept& percept, const Feedback& feedback, Random& random) override {
    const std::size_t t = rollout_.next();
    const bool last = t + 1 == rollout_.size();
    std::ranges::copy(one_.x.row(0), rollout_.x(t).begin());
    std::ranges::copy(drawn_, rollout_.action(t).begin());
    rollout_.log_chance[t] = drawn_log_chance_;
    rollout_.goes_on[t] = indicator(!feedback.ended() && !last);
    rollout_.reward[t] = feedback.reward;
    if (rollout_.goes_on[t] == 0 && !feedback.terminated())
      rollout_.reward[t] += gamma_ * value_of(*feedback.next);
    inputs_.count(percept);
    if (last) update(feedback, random);
  }

  void fields(Fields& visit) override {
    actor_.fields(visit);
    critic_.fields(visit);
    if (action_.bounded()) show_trained(visit, "log deviation", policy_->log_deviation);
    inputs_.fields(visit);
    visit.activity("Adam's decay", adam_.decayed);
    rollout_.fields(visit);
  }

 private:
  float value_of(const Percept& percept) {
    inputs_.write(percept, one_.x.row(0));
    critic_.forward(one_, one_v_);
    return one_v_.row(0)[0];
  }

  void update(const Feedback& feedback, Random& random) {
    std::iota(order_.begin(), order_.end(), 0);
    for (std::size_t first = 0; first < order_.size(); first += batch_size_) {
      const Steps steps = load_batch(std::min(first, order_.size() - batch_size_));
      critic_.forward(batch_, v_);
      for (std::size_t row = 0; row < batch_size_; ++row) rollout_.value[steps[row]] = v_.row(0)[row];
    }
    rollout_.find_advantages(gamma_, lambda_);

    for (int epoch = 0; epoch < epochs_; ++epoch) {
      random.shuffle(order_);
      for (std::size_t first = 0; first + batch_size_ <= order_.size(); first += batch_size_) {
        const Steps steps = load_batch(first);
        feedback.log("clip_fraction", find_actors_gradient(steps));
        feedback.log("value_loss", find_critics_gradient(steps));
        adam_.descend(weights_, rate_, gradient_scale());
      }
    }
  }

  using Steps = std::span<const std::size_t>;

  Steps load_batch(std::size_t first) {
    stop_if_asked();
    const Steps steps = std::span(order_).subspan(first, batch_size_);
    batch_.x.take_rows(rollout_.all_x(), steps);
    return steps;
  }

  /// Returns the share of the ratios that are past the clip.
  float find_actors_gradient(Steps steps) {
    const auto n = static_cast<float>(steps.size());
    const std::span<float> advantages = advantage_.row(0);
    float sum = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      sum += advantages[i] = rollout_.advantage[steps[i]];
      old_log_chance_.row(0)[i] = rollout_.log_chance[steps[i]];
    }
    for (std::size_t axis = 0; axis < taken_.rows(); ++axis) {
      for (std::size_t i = 0; i < steps.size(); ++i) taken_.row(axis)[i] = rollout_.action(steps[i])[axis];
    }
    for (float& advantage : advantages) advantage -= sum / n;
    const float deviation = sqrt(dot(advantages, advantages) / (n - 1)) + 1e-8F;

    actor_.forward(batch_, z_);
    std::ranges::fill(policy_->log_deviation.gradient.packs(), 0.F);
    float clipped = 0;
    for (std::size_t first = 0; first < steps.size(); first += lane_count<Pack>) {
      const PackMask used = first_lanes(steps.size() - first);
      for (std::size_t j = 0; j < z_.rows(); ++j) lanes_z_[j] = z_.pack(j, first);
      for (std::size_t axis = 0; axis < taken_.rows(); ++axis) lanes_action_[axis] = taken_.pack(axis, first);
      const Pack a = advantage_.pack(0, first) / deviation;
      const Pack r = exp(policy_->log_chance(lanes_z_, lanes_action_) - old_log_chance_.pack(0, first));
      // The slope of r A with respect to log pi is r A itself. That of the clipped term, where it is the
      // less, is 0.
      const Pack slope = select(r * a <= clip(r, 1 - clip_, 1 + clip_) * a, r * a, 0.F);
      policy_->differentiate(lanes_action_, -slope / n, -entropy_weight_ / n, used, lanes_dz_);
      for (std::size_t j = 0; j < dz_.rows(); ++j) dz_.pack(j, first) = lanes_dz_[j];
      clipped += sum_of_lanes(indicator(used && abs(r - 1.F) > clip_));
    }
    actor_.backward(batch_, dz_);
    return clipped / n;
  }

  /// Returns the mean squared error.
  float find_critics_gradient(Steps steps) {
    const auto n = static_cast<float>(steps.size());
    critic_.forward(batch_, v_);
    const std::span<float> error = v_.row(0);
    for (std::size_t i = 0; i < steps.size(); ++i)
      error[i] -= rollout_.value[steps[i]] + rollout_.advantage[steps[i]];
    const float loss = dot(error, error) / n;
    for (Pack& each : v_.packs()) each *= value_weight_ * 2 / n;
    critic_.backward(batch_, v_);
    return loss;
  }

  /// What cuts the gradient of all weights together to its limit.
  [[nodiscard]] float gradient_scale() const {
    if (gradient_limit_ == 0) return 1;
    SumOfSquares squares;
    for (const Trained* trained : weights_) squares.add(trained->gradient);
    return min(1, gradient_limit_ / (sqrt(squares.total()) + 1e-6F));
  }

  [[nodiscard]] std::size_t count(const char* name) const { return p_.integer(name); }

  const Parameters& p_;
  const Action& action_;
  bool frozen_;
  Inputs inputs_;
  float rate_ = p_.real("learning_rate"), gamma_ = p_.real("discount"), lambda_ = p_.real("lambda");
  float clip_ = p_.real("clip"), value_weight_ = p_.real("value_weight");
  float entropy_weight_ = p_.real("entropy_weight"), gradient_limit_ = p_.real("gradient_limit");
  int epochs_ = p_.integer("epochs");
  std::size_t batch_size_ = std::min(count("batch"), count("rollout"));
  Shape shape_{inputs_.size(), count("hidden_layers"), count("hidden_units"),
               p_.text("activation") == "relu" ? Activation::relu : Activation::tanh};

  Network actor_{"actor", shape_, action_.names.size()}, critic_{"critic", shape_, 1};
  std::unique_ptr<Policy> policy_ = Policy::for_action(action_, p_.real("deviation"));
  std::vector<Trained*> weights_;
  Adam adam_{1e-5F};
  Rollout rollout_{count("rollout"), inputs_.size(), action_.size()};
  std::vector<std::size_t> order_ = std::vector<std::size_t>(rollout_.size());

  // The actor's outputs z and the critic's v, for one step and for a batch.
  Batch one_{shape_, 1}, batch_{shape_, batch_size_};
  Matrix one_z_{action_.names.size(), 1}, z_{action_.names.size(), batch_size_}, dz_{z_};
  Matrix one_v_{1, 1}, v_{1, batch_size_};
  Matrix advantage_{v_}, old_log_chance_{v_}, taken_{action_.size(), batch_size_};
  std::vector<float> outputs_ = std::vector<float>(z_.rows());
  // The same for the policy, which has a sample in each lane.
  std::vector<Pack> lanes_z_ = std::vector<Pack>(z_.rows()), lanes_dz_ = lanes_z_;
  std::vector<Pack> lanes_action_ = std::vector<Pack>(action_.size());
  std::vector<float> drawn_ = std::vector<float>(action_.size());  ///< the last action, before it was clipped
  float drawn_log_chance_ = 0;
};

METAHILL_REGISTER(Ppo);

}  // namespace
}  // namespace metahill::ppo
