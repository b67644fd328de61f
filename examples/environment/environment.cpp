#include <metahill/api/environment.hpp>
#include <metahill/api/scene.hpp>

namespace {

using namespace metahill;

/// A corridor with its exit in the middle. The walker senses which side it is on.
class MyEnvironment final : public Environment {
 public:
  static AboutEnvironment about() {
    return {.name = "my-environment",
            .summary = "A corridor with its exit in the middle",
            .parameters = {Parameter::integer("reach", 10, "cells on each side of the exit").within(1, 1000)},
            .max_steps = 1000,
            .episodes = 100};
  }

  /// What it offers. The default metrics are steps, late_steps and timeout_rate.
  static World describe(const Parameters& /*parameters*/, Cache& /*cache*/) {
    return {.kind = "corridor",
            .offer = {.channels = {Channel::senses, Channel::payoff, Channel::teacher},
                      .action = {ActionKind::motors, {"x"}},
                      .senses = {"left of the exit", "right of the exit"}}};
  }

  explicit MyEnvironment(const EnvironmentSetup& setup) : reach_(setup.parameters.integer("reach")) {}

  /// Only tasks draw from this stream, so every learner meets the same ones.
  void begin_episode(bool /*starting*/, float /*trained*/, Random& tasks) override {
    x_ = 1 + tasks.below(reach_);
    if (tasks.uniform() < 0.5F) x_ = -x_;
  }

  void observe(Percept& percept) override {
    percept.payoff = payoff();
    if (percept.senses.empty()) return;  // the learner did not ask for them
    percept.senses[0] = indicator(x_ < 0);
    percept.senses[1] = indicator(x_ > 0);
  }

  void teach(std::span<float> correct) override { correct[0] = x_ < 0 ? 1 : -1; }

  float step(std::span<const float> action, Feedback& feedback, Random& /*noise*/) override {
    const float before = x_;
    x_ = clip(x_ + nearest(action[0]), -end(), end());
    feedback.moved[0] = x_ - before;
    feedback.payoff = payoff();
    return code(x_ == 0 ? Outcome::success : Outcome::running);
  }

  /// This is all that the report's player needs.
  void draw(Scene& scene) override {
    Panel& panel = scene.panel("Corridor", {-end() - 1, -1}, {end() + 1, 1});
    panel.cell({-0.5F, -1}, {0.5F, 1}, ink::good, 0.5F);
    panel.circle({x_, 0}, 0.4F, {.filled = true});
  }

 private:
  [[nodiscard]] float end() const { return static_cast<float>(reach_); }
  [[nodiscard]] float payoff() const { return -std::abs(x_) / end(); }

  int reach_;
  float x_ = 0;
};

METAHILL_REGISTER(MyEnvironment);

}  // namespace
