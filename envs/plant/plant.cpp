#include <algorithm>

#include "envs/common/whole_episodes.hpp"
#include "envs/plant/drawing.hpp"
#include "metahill/api/environment.hpp"

namespace metahill {
namespace {

/// y(t+1) = a1 y(t) + a2 y(t-1) + b1 u(t) + b2 u(t-1) + noise,  which should follow a smoothed square wave.
/// An episode is one period of that wave.
class Plant final : public Environment {
 public:
  static AboutEnvironment about() {
    return {
        .name = "plant",
        .summary = "An unknown linear plant, which changes mid-run, must follow a reference",
        .parameters = {Parameter::reals("before", {1.5, -0.7, 1, 0.5}, "a1, a2, b1, b2").within(-10, 10),
                       Parameter::reals("after", {1.1, -0.6, 0.5, 0.2}, "the same, once it has changed")
                           .within(-10, 10),
                       Parameter::integer("change_at", 20, "it changes after so many periods").within(0, 1e6),
                       Parameter::integer("period", 50, "steps").within(2, 10'000),
                       Parameter::real("noise", 0.01, "its deviation").within(0, 10)},
        .episodes = 40};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    for (const char* key : {"before", "after"}) {
      if (parameters.reals(key).size() != 4 || parameters.reals(key)[2] == 0)
        throw ParameterError(key, "give a1, a2, b1, b2, with b1 not 0");
    }
    require_whole_episodes(parameters, parameters.integer("period"), "period");
    return {.kind = "plant",
            .offer = {.channels = {Channel::senses, Channel::cue, Channel::teacher},
                      .action = {ActionKind::vector, {"u"}, 10},
                      .senses = {"y(t)", "y(t-1)", "u(t-1)"},
                      .cue_size = 1},
            .metrics = {{"late_rms", "RMS tracking error in the last fifth of the periods", Better::lower,
                         Metric::From::late_mean, "rms", 0},
                        {.name = "parameter_error",
                         .meaning = "the worst error in the learner's field `estimate`",
                         .least = 0}},
            .headline = "late_rms",
            .curve = "rms",
            .episode_noun = "period",
            .series = {"rms"}};
  }

  explicit Plant(const EnvironmentSetup& setup)
      : parameters_(setup.parameters),
        noise_(parameters_.real("noise")),
        period_(parameters_.integer("period")),
        trace_(period_) {}

  void begin_episode(bool /*starting*/, float trained, Random& /*tasks*/) override {
    std::ranges::copy(parameters_.reals(trained < parameters_.real("change_at") ? "before" : "after"),
                      theta_.begin());
    step_ = 0;
    squared_error_ = 0;
  }

  void observe(Percept& percept) override {
    if (!percept.senses.empty()) percept.senses = {y_, y_before_, u_before_};
    if (!percept.cue.empty()) percept.cue[0] = next_reference();
  }

  void teach(std::span<float> correct) override {
    correct[0] = clip((next_reference() - response_to(0)) / theta_[2], -10, 10);
  }

  float step(std::span<const float> action, Feedback& feedback, Random& noise) override {
    constexpr float saturation = 1e6F;  // an unstable plant must not overflow
    y_before_ =
        std::exchange(y_, clip(response_to(action[0]) + noise_ * noise.normal(), -saturation, saturation));
    u_before_ = feedback.moved[0] = action[0];
    reference_ = next_reference();
    squared_error_ += square(y_ - reference_);
    trace_[step_] = {reference_, y_};
    return code(++step_ == period_ ? Outcome::completed : Outcome::running);
  }

  bool end_episode(bool /*ending*/, std::span<float> series) override {
    series[0] = sqrt(squared_error_ / static_cast<float>(step_));
    return false;
  }

  bool carry(Carry& carry) override {
    carry(y_, y_before_, u_before_, reference_);
    return true;
  }

  void measure(int /*lane*/, Probe& learner, Measures& measures) override {
    const std::vector<float> estimate = learner.field("estimate");
    if (estimate.size() != theta_.size()) return;
    float worst = 0;
    for (std::size_t i = 0; i < theta_.size(); ++i) worst = max(worst, abs(estimate[i] - theta_[i]));
    measures.set("parameter_error", worst);
  }

  void draw(Scene& scene) override { draw_tracking(std::span(trace_).first(step_), period_, scene); }

 private:
  [[nodiscard]] float response_to(float u) const {
    return theta_[0] * y_ + theta_[1] * y_before_ + theta_[2] * u + theta_[3] * u_before_;
  }
  [[nodiscard]] float next_reference() const {
    return 0.6F * reference_ + (2 * (step_ % period_) < period_ ? 0.4F : -0.4F);
  }

  const Parameters& parameters_;
  float noise_;
  int period_, step_ = 0;
  std::array<float, 4> theta_{};
  float y_ = 0, y_before_ = 0, u_before_ = 0, reference_ = 0, squared_error_ = 0;
  std::vector<std::pair<float, float>> trace_;
};

METAHILL_REGISTER(Plant);

}  // namespace
}  // namespace metahill
