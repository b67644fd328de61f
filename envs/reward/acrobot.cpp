#include "envs/reward/drawing.hpp"
#include "envs/reward/mechanism.hpp"

namespace metahill {
namespace {

/// Two hanging links with a motor at the elbow alone, as Acrobot-v1. The angle a is the upper link's, from
/// straight down, and b is the elbow's. Each link has a length, mass and inertia of 1, and its mass in the
/// middle, which leaves these of the equations that Gymnasium calls the book's:
///     d1 = 7/2 + cos b            p2 = g/2 sin(a + b)
///     d2 = 5/4 + cos b / 2        p1 = 3g/2 sin a - (b'^2 / 2 + a' b') sin b + p2
///     b'' = (torque + p1 d2 / d1 - a'^2 sin b / 2 - p2) / (5/4 - d2^2 / d1)
///     a'' = -(d2 b'' + p1) / d1
template <class R>
class Acrobot final : public Mechanism<R, 4> {
 public:
  static AboutEnvironment about() {
    return {.name = "acrobot",
            .summary = "Swing two hanging links above a line, with a motor at the elbow alone (Acrobot-v1)",
            .parameters = with_start(
                coordinates,
                {Parameter::real("gravity", 9.8, "in m/s²").within(0, 30).from(Origin::source),
                 Parameter::real("torque", 1, "the motor's, in N m").within(0, 10).from(Origin::source)}),
            .max_steps = 500};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    require_start(coordinates, parameters);
    return {.kind = "acrobot",
            .offer = {.channels = {Channel::senses, Channel::payoff, Channel::reward},
                      .action = {ActionKind::choice, {"clockwise", "idle", "anticlockwise"}},
                      .senses = {"cos shoulder", "sin shoulder", "cos elbow", "sin elbow",
                                 "shoulder velocity", "elbow velocity"},
                      .sense_ranges =
                          {{}, {}, {}, {}, {-top_speeds[0], top_speeds[0]}, {-top_speeds[1], top_speeds[1]}}},
            .returns = {-1.0 * parameters.integer("max_steps"), 0}};
  }

  explicit Acrobot(const EnvironmentSetup& setup)
      : Mechanism<R, 4>(setup, coordinates),
        g_(setup.parameters.real("gravity")),
        torque_(setup.parameters.real("torque")) {}

  void observe(BasicPercept<R>& percept) override {
    if (this->pays) percept.payoff = height() / 2.F;
    if (percept.senses.empty()) return;
    for (std::size_t joint = 0; joint < 2; ++joint) {
      const auto [sin, cos] = direction(this->state[joint]);
      percept.senses[2 * joint] = cos;
      percept.senses[2 * joint + 1] = sin;
      percept.senses[4 + joint] = this->state[2 + joint];
    }
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    State& s = this->state;
    this->push = action[0] - 1.F;
    runge_kutta_step(0.2F);
    for (std::size_t joint = 0; joint < 2; ++joint) {
      s[joint] = wrapped(s[joint]);
      s[2 + joint] = clip(s[2 + joint], R(-top_speeds[joint]), R(top_speeds[joint]));
    }

    const R tip = height();
    feedback.moved[0] = action[0];
    feedback.reward = select(tip > 1.F, R(0.F), R(-1.F));
    feedback.payoff = tip / 2.F;
    return select(tip > 1.F, code(Outcome::success), code(Outcome::running));
  }

  void draw(Scene& scene) override {
    draw_acrobot(this->shown(0), this->shown(1), in_lane(this->push, 0), scene);
  }

 private:
  using State = std::array<R, 4>;
  static constexpr std::array top_speeds{4 * pi, 9 * pi};
  static constexpr std::array<Coordinate, 4> coordinates{{{"shoulder", 0, 0.1F},
                                                          {"elbow", 0, 0.1F},
                                                          {"shoulder velocity", 0, 0.1F},
                                                          {"elbow velocity", 0, 0.1F}}};

  [[gnu::noinline]] static SinCos<R> direction(const R& angle) { return accurate_sin_cos(angle); }

  /// Of the tip, above the shoulder.
  [[nodiscard]] R height() const {
    return -direction(this->state[0]).cos - direction(this->state[0] + this->state[1]).cos;
  }

  [[nodiscard]] State rates(const State& at) const {
    const auto& [a, b, a_speed, b_speed] = at;
    const SinCos<R> shoulder = direction(a);
    const SinCos<R> elbow = direction(b);
    const R d1 = 3.5F + elbow.cos;
    const R d2 = 1.25F + 0.5F * elbow.cos;
    const R p2 = 0.5F * g_ * (shoulder.sin * elbow.cos + shoulder.cos * elbow.sin);
    const R p1 = 1.5F * g_ * shoulder.sin - (0.5F * b_speed + a_speed) * b_speed * elbow.sin + p2;
    const R ratio = d2 / d1;
    const R b_acceleration = (torque_ * this->push + ratio * p1 - 0.5F * a_speed * a_speed * elbow.sin - p2) /
                             (1.25F - ratio * d2);
    return {a_speed, b_speed, -(d2 * b_acceleration + p1) / d1, b_acceleration};
  }

  /// s += dt (k1 + 2 k2 + 2 k3 + k4) / 6, where each k is the rate a little way along the one before.
  void runge_kutta_step(float dt) {
    const State start = this->state;
    State at = start;
    for (const auto& [share, ahead] :
         {std::pair{1 / 6.F, 0.5F}, {1 / 3.F, 0.5F}, {1 / 3.F, 1.F}, {1 / 6.F, 0.F}}) {
      const State k = rates(at);
      for (std::size_t i = 0; i < k.size(); ++i) {
        this->state[i] += share * dt * k[i];
        at[i] = start[i] + ahead * dt * k[i];
      }
    }
  }

  float g_, torque_;
};

METAHILL_REGISTER(Acrobot);

}  // namespace
}  // namespace metahill
