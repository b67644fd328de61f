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
  static Needs needs(const Parameters& /*parameters*/, const Offer& offer) {
    const bool cued = offer.channels.has(Channel::cue) && (offer.goals.size() > 1 || offer.cue_size > 0);
    return {
        .channels = Channels{Channel::senses, Channel::reward} | (cued ? Channels{Channel::cue} : Channels{}),
        .series = {"value_loss", "clip_fraction"},
        .fills_cache = true};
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
    if (frozen_) {
      policy_->likeliest(one_z_.row(0), drawn_);
    } else {
      drawn_log_chance_ = policy_->draw(one_z_.row(0), drawn_, random);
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
      for (std::size_t row = 0; row < batch_size_; ++row) rollout_.value[steps[row]] = v_.row(row)[0];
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
    for (std::size_t row = 0; row < batch_size_; ++row)
      std::ranges::copy(rollout_.x(steps[row]), batch_.x.row(row).begin());
    return steps;
  }

  /// Gives each lane a row of the batch, from `first` on. Returns their advantages and their old log chances.
  std::array<Pack, 2> fill_lanes(Steps steps, std::size_t first, PackMask used) {
    std::array<Pack, 2> taken{0.F, 0.F};
    for_each_lane(used, [&](int lane) {
      const std::size_t t = steps[first + lane];
      set_lane(taken[0], lane, rollout_.advantage[t]);
      set_lane(taken[1], lane, rollout_.log_chance[t]);
      for (std::size_t j = 0; j < lanes_z_.size(); ++j) set_lane(lanes_z_[j], lane, z_.row(first + lane)[j]);
      for (std::size_t i = 0; i < lanes_action_.size(); ++i)
        set_lane(lanes_action_[i], lane, rollout_.action(t)[i]);
    });
    return taken;
  }

  /// Returns the share of the ratios that are past the clip.
  float find_actors_gradient(Steps steps) {
    const auto n = static_cast<float>(steps.size());
    float mean = 0;
    float squares = 0;
    for (const std::size_t t : steps) mean += rollout_.advantage[t] / n;
    for (const std::size_t t : steps) squares += square(rollout_.advantage[t] - mean);
    const float deviation = sqrt(squares / (n - 1)) + 1e-8F;

    actor_.forward(batch_, z_);
    std::ranges::fill(policy_->log_deviation.gradient.packs(), 0.F);
    float clipped = 0;
    for (std::size_t first = 0; first < steps.size(); first += lane_count<Pack>) {
      const PackMask used = first_lanes(steps.size() - first);
      const auto [advantage, old_log_chance] = fill_lanes(steps, first, used);
      const Pack a = (advantage - mean) / deviation;
      const Pack r = exp(policy_->log_chance(lanes_z_, lanes_action_) - old_log_chance);
      // The slope of r A with respect to log pi is r A itself. That of the clipped term, where it is the
      // less, is 0.
      const Pack slope = select(r * a <= clip(r, 1 - clip_, 1 + clip_) * a, r * a, 0.F);
      policy_->differentiate(lanes_action_, -slope / n, -entropy_weight_ / n, used, lanes_dz_);
      for (std::size_t j = 0; j < lanes_dz_.size(); ++j)
        for_each_lane(used, [&](int lane) { dz_.row(first + lane)[j] = in_lane(lanes_dz_[j], lane); });
      clipped += sum_of_lanes(indicator(used && abs(r - 1.F) > clip_));
    }
    actor_.backward(batch_, dz_);
    return clipped / n;
  }

  /// Returns the mean squared error.
  float find_critics_gradient(Steps steps) {
    const auto n = static_cast<float>(steps.size());
    critic_.forward(batch_, v_);
    float squares = 0;
    for (std::size_t row = 0; row < steps.size(); ++row) {
      const float error = v_.row(row)[0] - (rollout_.value[steps[row]] + rollout_.advantage[steps[row]]);
      dv_.row(row)[0] = value_weight_ * 2 * error / n;
      squares += square(error);
    }
    critic_.backward(batch_, dv_);
    return squares / n;
  }

  /// What cuts the gradient of all weights together to its limit.
  [[nodiscard]] float gradient_scale() const {
    if (gradient_limit_ == 0) return 1;
    float squares = 0;
    for (const Trained* trained : weights_) squares += sum_of_squares(trained->gradient);
    return min(1, gradient_limit_ / (sqrt(squares) + 1e-6F));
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
               p_.text("activation") == "relu"};

  Network actor_{"actor", shape_, action_.names.size()}, critic_{"critic", shape_, 1};
  std::unique_ptr<Policy> policy_ = Policy::for_action(action_, p_.real("deviation"));
  std::vector<Trained*> weights_;
  Adam adam_{1e-5F};
  Rollout rollout_{count("rollout"), inputs_.size(), action_.size()};
  std::vector<std::size_t> order_ = std::vector<std::size_t>(rollout_.size());

  // The actor's outputs z and the critic's v, for one step and for a batch.
  Batch one_{shape_, 1}, batch_{shape_, batch_size_};
  Matrix one_z_{1, action_.names.size()}, z_{batch_size_, action_.names.size()}, dz_{z_};
  Matrix one_v_{1, 1}, v_{batch_size_, 1}, dv_{v_};
  // The same for the policy, which has a sample in each lane.
  std::vector<Pack> lanes_z_ = std::vector<Pack>(z_.columns()), lanes_dz_ = lanes_z_;
  std::vector<Pack> lanes_action_ = std::vector<Pack>(action_.size());
  std::vector<float> drawn_ = std::vector<float>(action_.size());  ///< the last action, before it was clipped
  float drawn_log_chance_ = 0;
};

METAHILL_REGISTER(Ppo);

}  // namespace
}  // namespace metahill::ppo
