#include "envs/reward/drawing.hpp"
#include "envs/reward/mechanism.hpp"

namespace metahill {
namespace {

/// A rod of length and mass 1 to swing up and hold, as Pendulum-v1. With its angle t from upright, and a
/// torque u:
///     w += (3g/2 sin t + 3u) dt,  then  t += w dt
template <class R>
class Pendulum final : public Mechanism<R, 2> {
 public:
  static AboutEnvironment about() {
    return {
        .name = "pendulum",
        .summary = "Swing a pendulum up and hold it there, with a weak torque (Pendulum-v1)",
        .parameters = with_start(
            coordinates, {Parameter::real("gravity", 10, "in m/s²").within(0, 1000).from(Origin::source)}),
        .max_steps = 200};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    require_start(coordinates, parameters);
    return {.kind = "pendulum",
            .offer = {.channels = {Channel::senses, Channel::payoff, Channel::reward},
                      .action = {ActionKind::vector, {"torque"}, top_torque},
                      .senses = {"cos angle", "sin angle", "angular velocity"},
                      .sense_ranges = {{}, {}, {-top_speed, top_speed}}},
            .metrics = return_metrics(),
            .aside = "return",
            .time_limit = Outcome::completed,
            .returns = {-HUGE_VAL, 0}};
  }

  explicit Pendulum(const EnvironmentSetup& setup)
      : Mechanism<R, 2>(setup, coordinates), g_(setup.parameters.real("gravity")) {}

  void observe(BasicPercept<R>& percept) override {
    const auto [sin, cos] = sin_cos(this->state[0]);
    percept.payoff = cos;
    if (percept.senses.empty()) return;
    percept.senses[0] = cos;
    percept.senses[1] = sin;
    percept.senses[2] = this->state[1];
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    constexpr float dt = 0.05F;
    auto& [t, w] = this->state;
    const R& u = action[0];
    t = wrapped(t);
    feedback.reward = -(t * t + 0.1F * w * w + 0.001F * u * u);  // of the state before the step
    w = clip(w + (1.5F * g_ * sin_cos(t).sin + 3.F * u) * dt, R(-top_speed), R(top_speed));
    t += w * dt;

    this->push = u * (1 / top_torque);
    feedback.moved[0] = u;
    if (this->pays) feedback.payoff = sin_cos(t).cos;
    return code(Outcome::running);
  }

  void draw(Scene& scene) override { draw_pendulum(this->shown(0), in_lane(this->push, 0), scene); }

 private:
  static constexpr float top_torque = 2, top_speed = 8;
  static constexpr std::array<Coordinate, 2> coordinates{{{"angle", 0, pi}, {"angular velocity", 0, 1}}};

  float g_;
};

METAHILL_REGISTER(Pendulum);

}  // namespace
}  // namespace metahill
