#include <metahill/api/environment.hpp>
#include <metahill/api/scene.hpp>

namespace {

using namespace metahill;

/// A stock of fish x, as a share of what the lake can hold. Each year a share of it is caught, which is the
/// reward, and the rest grows:
///     x += growth x (1 - x)
class Fishery final : public Environment {
 public:
  static AboutEnvironment about() {
    return {.name = "fishery",
            .summary = "Catch as much as you can in 50 years, without fishing the lake empty",
            .parameters = {Parameter::real("growth", 0.5, "in an average year").within(0, 0.6)},
            .max_steps = 50};
  }

  /// As it offers a reward, it is ranked by late_return, and higher is better.
  static World describe(const Parameters& /*parameters*/, Cache& /*cache*/) {
    return {.kind = "fishery",
            .offer = {.channels = {Channel::senses, Channel::reward},
                      .action = {ActionKind::choice, {"nothing", "a quarter", "half", "three quarters"}},
                      .senses = {"stock"},
                      .sense_ranges = {{0, 1}}},
            .metrics = return_metrics(),  // the usual ones take fewer steps to be better
            .aside = "return",
            .time_limit = Outcome::success};
  }

  explicit Fishery(const EnvironmentSetup& setup) : growth_(setup.parameters.real("growth")) {}

  void begin_episode(bool /*starting*/, float /*trained*/, Random& tasks) override {
    stock_ = tasks.uniform(0.3F, 1);
  }

  void observe(Percept& percept) override {
    if (!percept.senses.empty()) percept.senses[0] = stock_;
  }

  float step(std::span<const float> action, Feedback& feedback, Random& noise) override {
    feedback.moved[0] = action[0];
    feedback.reward = stock_ * action[0] / 4;
    stock_ -= feedback.reward;
    stock_ += noise.uniform(0.5F, 1.5F) * growth_ * stock_ * (1 - stock_);
    return code(stock_ < 0.05F ? Outcome::failure : Outcome::running);
  }

  void draw(Scene& scene) override {
    Panel& panel = scene.panel("The stock", {0, 0}, {1, 0.2F});
    panel.caption = "The bar is the stock of fish. It grows fastest when the lake is half full.";
    panel.cell({0, 0}, {1, 0.2F}, ink::faint);
    panel.cell({0, 0}, {stock_, 0.2F}, ink::accent);
  }

 private:
  float growth_;
  float stock_ = 0;
};

METAHILL_REGISTER(Fishery);

}  // namespace
