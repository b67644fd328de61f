#pragma once

#include "envs/trunk/diagnostics.hpp"
#include "envs/trunk/drawing.hpp"
#include "envs/trunk/tasks.hpp"
#include "metahill/api/environment.hpp"
#include "metahill/toolkit/least_squares.hpp"

namespace metahill {

/// An arm that must touch the called target with each hand at once. It stays where the last goal left it.
template <class R>
class Reaching : public BasicEnvironment<R> {
 public:
  static constexpr bool runs_wide = true;

  explicit Reaching(const EnvironmentSetup& setup)
      : tasks_(setup.world.data_as<Stage>()),
        diagnostics_(setup.parameters.integer("long_search"), setup.world.offer.goals.size(),
                     setup.world.offer.action.size()),
        stage_(setup.world.data_as<Stage>()),
        arm_(stage_.arm),
        offer_(setup.world.offer),
        by_jacobian_(setup.parameters.text("teacher") == "jacobian"),
        rewards_(setup.wanted.has(Channel::reward)),
        stride_(offer_.body.largest_step * offer_.body.reach / 2),
        theta_(arm_.joints(), R(arm_.low)),
        x_(2 * theta_.size() + 2) {
    for (std::size_t hand = 0; hand < arm_.hands.size(); ++hand) hands_.push_back(hand_for(hand));
  }

  void begin_run(Mask<R> starting, int /*seed*/, BasicRandom<R>& layout) override {
    for (R& angle : theta_) angle = select(starting, layout.uniform(arm_.low, arm_.high, starting), angle);
    arm_.configure<R>(theta_, x_);
    tasks_.begin_run(starting, layout);
    if (diagnostics_.wanted()) diagnostics_.begin_run(starting);
  }

  void begin_episode(Mask<R> starting, R trained, BasicRandom<R>& tasks) override {
    tasks_.pose(starting, trained, tasks);
    payoff_ = 0.F;
    for (std::size_t hand = 0; hand < hands_.size(); ++hand)
      payoff_ = fma(miss(hand), R(payoff_per_distance), payoff_);
    if (rewards_) gap_ = gap();
    taught_payoff_ = select(starting, -1e9F, taught_payoff_);
    kinked_ = select(starting, 0.F, kinked_);
    if (diagnostics_.wanted()) diagnostics_.begin_episode(starting);
  }

  void observe(BasicPercept<R>& percept) override {
    percept.goal = tasks_.goal;
    percept.payoff = payoff_;
    if (!percept.senses.empty()) {
      for (std::size_t i = 0; i < theta_.size(); ++i) percept.senses[i] = theta_[i] - pi / 2;
      percept.senses.back() = 1.F;
    }
    for (std::size_t i = 0; i < percept.cue.size(); ++i) percept.cue[i] = tasks_.cue[i];
    for (std::size_t i = 0; i < percept.pose.size(); ++i) percept.pose[i] = theta_[i];
    for (std::size_t k = 0; k < percept.configuration.size(); ++k) percept.configuration[k] = x_[k];
    for (std::size_t hand = 0; !percept.terms.empty() && hand < hands_.size(); ++hand) {
      write_terms(x_[hands_[hand].place], x_[hands_[hand].place + 1], &percept.terms[term_count * hand]);
      write_successors(hands_[hand], &percept.successors[term_count * hand]);
    }
  }

  void teach(std::span<R> correct) override {
    if (by_jacobian_) teach_by_jacobian(correct);
    for (std::size_t i = 0; i < correct.size(); ++i) {
      const R toward_posture =
          clip((tasks_.posture[i] - theta_[i]) / offer_.body.largest_step, R(-1.F), R(1.F));
      correct[i] = by_jacobian_ ? select(kinked_ > 0.F, toward_posture, correct[i]) : toward_posture;
    }
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    const float per_step = 1 / offer_.body.largest_step;
    for (std::size_t i = 0; i < action.size(); ++i) {
      const R angle = turned(i, action[i]);
      feedback.moved[i] = (angle - theta_[i]) * per_step;
      theta_[i] = angle;
    }
    arm_.configure<R>(theta_, x_);
    Mask<R> all_touch(true);
    R payoff = 0.F;
    for (std::size_t hand = 0; hand < hands_.size(); ++hand) {
      const R distance = miss(hand);
      payoff = fma(distance, R(payoff_per_distance), payoff);
      all_touch = all_touch && distance <= stage_.radius;
      if (!feedback.success.empty()) feedback.success[hand] = indicator(distance <= stage_.radius);
    }
    feedback.payoff = payoff_ = payoff;
    if (rewards_) feedback.reward = reward();
    if (diagnostics_.wanted()) diagnostics_.step(feedback.moved, all_touch);
    return select(all_touch, code(Outcome::success), code(Outcome::running));
  }

  Mask<R> end_episode(Mask<R> ending, std::span<R> /*series*/) override {
    if (diagnostics_.wanted()) diagnostics_.end_episode(ending, tasks_.goal);
    return Mask<R>(false);
  }

  bool carry(Carry& carry) override {
    carry(theta_, x_);
    diagnostics_.carry(carry);
    return true;
  }

  void measure(int lane, Probe& /*learner*/, Measures& measures) override {
    if (diagnostics_.wanted()) diagnostics_.measure(lane, measures);
  }

  void draw(Scene& scene) override {
    draw_arm(stage_, offer_, tasks_.goals_of(0), first_lane<R>(tasks_.targets), first_lane<R>(x_), scene);
  }

 private:
  static constexpr float payoff_per_distance = -0.1F;
  static constexpr std::size_t term_count = 5;

  struct Hand {
    int place;
    std::vector<int> path;
    std::vector<std::size_t> tip_of_move;  ///< a move's bits for the joints on the path
  };

  [[nodiscard]] Hand hand_for(std::size_t index) const {
    Hand hand{arm_.place_of(arm_.hands[index]), arm_.path_of(index)};
    for (const std::vector<float>& move : offer_.moves) {
      std::size_t& tip = hand.tip_of_move.emplace_back();
      for (std::size_t bit = 0; bit < hand.path.size(); ++bit)
        tip |= std::size_t{move[hand.path[bit]] > 0} << bit;
    }
    return hand;
  }

  [[nodiscard]] R miss(std::size_t hand) const {
    return length(x_[hands_[hand].place] - tasks_.targets[2 * hand],
                  x_[hands_[hand].place + 1] - tasks_.targets[2 * hand + 1]);
  }

  /// How far the hands are from the edges of their targets, in strides.
  [[nodiscard]] R gap() const {
    R sum = 0.F;
    for (std::size_t hand = 0; hand < hands_.size(); ++hand) sum += max(miss(hand) - stage_.radius, R(0.F));
    return sum / stride_;
  }

  /// The gains of a finished episode add up to its first gap, so the fewest steps earn the most.
  [[gnu::noinline]] R reward() {
    const R before = gap_;
    gap_ = gap();
    return before - gap_ - 1.F;
  }

  [[nodiscard]] R turned(std::size_t joint, R action) const {
    return clip(fma(action, R(offer_.body.largest_step), theta_[joint]), R(arm_.low), R(arm_.high));
  }

  /// Once the hands stop coming nearer the arm has kinked, and the stored posture takes over.
  void teach_by_jacobian(std::span<R> correct) {
    const float step = offer_.body.largest_step;
    kinked_ = select(payoff_ < taught_payoff_ + 0.001F, 1.F, kinked_);
    taught_payoff_ = payoff_;
    const std::size_t joints = theta_.size();
    std::array<R, 4 * Arm::most_joints> jacobian{};
    std::array<R, 4> error{};
    std::array<R, Arm::most_joints> least{};
    std::array<R, Arm::most_joints> most{};
    for (std::size_t hand = 0; hand < hands_.size(); ++hand) {
      const int tip = hands_[hand].place;
      for (const int i : hands_[hand].path) {
        const int joint = arm_.place_of(arm_.limbs[i].parent);
        jacobian[2 * hand * joints + i] = -step * arm_.limbs[i].sense * (x_[tip + 1] - x_[joint + 1]);
        jacobian[(2 * hand + 1) * joints + i] = step * arm_.limbs[i].sense * (x_[tip] - x_[joint]);
        least[i] = max((arm_.low - theta_[i]) / step, R(-1.F));
        most[i] = min((arm_.high - theta_[i]) / step, R(1.F));
      }
      for (const int k : {0, 1}) error[2 * hand + k] = tasks_.targets[2 * hand + k] - x_[tip + k];
    }
    bounded_least_squares<R>(jacobian, std::span(error).first(2 * hands_.size()), least, most, correct);
  }

  static void write_terms(R x, R y, R* terms) {
    terms[0] = x;
    terms[1] = y;
    terms[2] = x * x;
    terms[3] = y * y;
    terms[4] = x * y;
  }

  /// Works inward from the hand. Each joint doubles the tips found so far, so all moves share a few sines.
  void write_successors(const Hand& hand, R* terms) {
    tips_.resize(std::size_t{1} << hand.path.size());
    tips_[0] = {0.F, 0.F};
    std::size_t found = 1;
    for (const int i : hand.path) {
      const Arm::Limb& limb = arm_.limbs[i];
      const SinCos<R> down = sin_cos(limb.turn(turned(i, -1.F)));
      const SinCos<R> up = sin_cos(limb.turn(turned(i, 1.F)));
      for (std::size_t tip = 0; tip < found; ++tip) {
        const R x = tips_[tip][0] + limb.length;
        const R y = tips_[tip][1];
        tips_[tip] = {fma(down.cos, x, -down.sin * y), fma(down.sin, x, down.cos * y)};
        tips_[found + tip] = {fma(up.cos, x, -up.sin * y), fma(up.sin, x, up.cos * y)};
      }
      found *= 2;
    }
    for (const std::size_t tip : hand.tip_of_move) {
      write_terms(tips_[tip][0], tips_[tip][1], terms);
      terms += term_count * hands_.size();
    }
  }

  R payoff_ = 0.F, taught_payoff_ = 0.F, kinked_ = 0.F, gap_ = 0.F;
  ArmTasks<R> tasks_;
  ArmDiagnostics<R> diagnostics_;
  const Stage& stage_;
  const Arm& arm_;
  const Offer& offer_;
  bool by_jacobian_, rewards_;
  float stride_;  ///< how far one full turn moves a hand at half its reach
  std::vector<R> theta_, x_;
  std::vector<Hand> hands_;
  std::vector<std::array<R, 2>> tips_;
};

}  // namespace metahill
