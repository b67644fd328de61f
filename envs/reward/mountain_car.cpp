#include "envs/reward/drawing.hpp"
#include "envs/reward/mechanism.hpp"

namespace metahill {
namespace {

/// A car too weak to drive straight out of a valley, as MountainCar-v0. For a push u of -1, 0 or 1:
///     v += F u - g cos 3x,  then  x += v
template <class R>
class MountainCar final : public Mechanism<R, 2> {
 public:
  static AboutEnvironment about() {
    return {.name = "mountain-car",
            .summary = "Rock a weak car back and forth until it climbs out of a valley (MountainCar-v0)",
            .parameters = with_start(
                coordinates,
                {Parameter::real("force", 0.001, "F: the engine's").within(0, 1).from(Origin::source),
                 Parameter::real("gravity", 0.0025, "g").within(0, 1).from(Origin::source)}),
            .max_steps = 200};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    require_start(coordinates, parameters);
    return {.kind = "mountain-car",
            .offer = {.channels = {Channel::senses, Channel::payoff, Channel::reward},
                      .action = {ActionKind::choice, {"left", "coast", "right"}},
                      .senses = {"position", "velocity"},
                      .sense_ranges = {{wall, far_end}, {-top_speed, top_speed}}},
            .returns = {-1.0 * parameters.integer("max_steps"), -1}};
  }

  explicit MountainCar(const EnvironmentSetup& setup)
      : Mechanism<R, 2>(setup, coordinates),
        force_(setup.parameters.real("force")),
        g_(setup.parameters.real("gravity")) {}

  void observe(BasicPercept<R>& percept) override {
    for (std::size_t i = 0; i < percept.senses.size(); ++i) percept.senses[i] = this->state[i];
    if (this->pays) percept.payoff = height();
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    auto& [x, v] = this->state;
    this->push = action[0] - 1.F;
    v = clip(v + (force_ * this->push - g_ * sin_cos(3.F * x).cos), R(-top_speed), R(top_speed));
    x = clip(x + v, R(wall), R(far_end));
    v = select(x == wall && v < 0.F, 0.F, v);

    feedback.moved[0] = action[0];
    feedback.reward = -1.F;
    if (this->pays) feedback.payoff = height();
    return select(x >= flag && v >= 0.F, code(Outcome::success), code(Outcome::running));
  }

  void draw(Scene& scene) override {
    draw_mountain_car(this->shown(0), in_lane(this->push, 0), {wall, far_end}, flag, scene);
  }

 private:
  static constexpr float wall = -1.2F, flag = 0.5F, far_end = 0.6F, top_speed = 0.07F;
  static constexpr std::array<Coordinate, 2> coordinates{{{"position", -0.5, 0.1F}, {"velocity", 0, 0}}};

  [[nodiscard]] R height() const { return sin_cos(3.F * this->state[0]).sin; }

  float force_, g_;
};

METAHILL_REGISTER(MountainCar);

}  // namespace
}  // namespace metahill
