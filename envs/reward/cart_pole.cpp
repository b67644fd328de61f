#include "envs/reward/drawing.hpp"
#include "envs/reward/mechanism.hpp"

namespace metahill {
namespace {

/// Barto, Sutton and Anderson's (1983) pole on a cart, as CartPole-v1. With m the pole's mass, M both masses
/// and l half the pole's length:
///     a   = (F + m l w^2 sin t) / M
///     t'' = (g sin t - a cos t) / (l (4/3 - m cos^2 t / M))
///     x'' = a - m l t'' cos t / M
template <class R>
class CartPole final : public Mechanism<R, 4> {
 public:
  static AboutEnvironment about() {
    const auto constant = [](const char* name, double value, const char* meaning) {
      return Parameter::real(name, value, meaning).within(0.001, 1000).from(Origin::source);
    };
    return {.name = "cart-pole",
            .summary = "Push a cart left or right to keep a pole upright on it (CartPole-v1)",
            .parameters = with_start(
                coordinates,
                {constant("gravity", 9.8, "in m/s²"), constant("cart_mass", 1, "in kg"),
                 constant("pole_mass", 0.1, "in kg"), constant("pole_length", 1, "its whole length, in m"),
                 constant("force", 10, "of a push, in N"),
                 Parameter::choice("reward", {"balance", "failure"},
                                   "1 for each step; or -1 for a failure and otherwise 0, as in 1983"),
                 Parameter::flag("until_balanced", false,
                                 "end a run at its first episode of `max_steps`, and rank by `failures`")}),
            .max_steps = 500};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    require_start(coordinates, parameters);
    World world{.kind = "cart-pole",
                .offer = {.channels = {Channel::senses, Channel::payoff, Channel::reward},
                          .action = {ActionKind::choice, {"left", "right"}},
                          .senses = {"position", "velocity", "angle", "angular velocity"},
                          .sense_ranges = {{-track, track}, {-3, 3}, {-tilt, tilt}, {-3.5F, 3.5F}}},
                .time_limit = Outcome::success};
    for (Metric& steps : world.metrics) steps.better = Better::higher;
    world.metrics.push_back({"success_rate", "share of the episodes that lasted `max_steps`", Better::higher,
                             Metric::From::mean, "score", 0, 1});
    world.returns = {1, static_cast<double>(parameters.integer("max_steps"))};
    if (parameters.text("reward") == "failure") {
      world.headline = "late_steps";
      world.returns = {-1, 0};
    }
    if (parameters.flag("until_balanced")) {
      world.metrics.insert(world.metrics.begin(),
                           {.name = "failures", .meaning = "episodes that ended in a failure", .least = 0});
      world.headline = "failures";
    }
    return world;
  }

  explicit CartPole(const EnvironmentSetup& setup)
      : Mechanism<R, 4>(setup, coordinates),
        g_(setup.parameters.real("gravity")),
        l_(setup.parameters.real("pole_length") / 2),
        mass_(setup.parameters.real("cart_mass") + setup.parameters.real("pole_mass")),
        pole_share_(setup.parameters.real("pole_mass") / mass_),
        force_(setup.parameters.real("force")),
        pays_balance_(setup.parameters.text("reward") == "balance"),
        counts_failures_(setup.parameters.flag("until_balanced")),
        stops_(counts_failures_ && !setup.evaluating) {}

  void begin_run(Mask<R> starting, int /*seed*/, BasicRandom<R>& /*layout*/) override {
    failures_ = select(starting, 0.F, failures_);
  }

  void observe(BasicPercept<R>& percept) override {
    for (std::size_t i = 0; i < percept.senses.size(); ++i) percept.senses[i] = this->state[i];
    if (this->pays) percept.payoff = height();
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    constexpr float dt = 0.02F;
    auto& [x, v, t, w] = this->state;
    this->push = 2.F * action[0] - 1.F;
    const auto [sin, cos] = sin_cos(t);
    const R a = force_ / mass_ * this->push + pole_share_ * l_ * w * w * sin;
    const R turning = (g_ * sin - a * cos) / (l_ * (4 / 3.F - pole_share_ * cos * cos));
    // Euler's step, in which the places move by the old velocities.
    x += dt * v;
    v += dt * (a - pole_share_ * l_ * turning * cos);
    t += dt * w;
    w += dt * turning;

    const Mask<R> failing = failed();
    feedback.moved[0] = action[0];
    feedback.reward = pays_balance_ ? R(1.F) : select(failing, R(-1.F), R(0.F));
    if (this->pays) feedback.payoff = height();
    return select(failing, code(Outcome::failure), code(Outcome::running));
  }

  Mask<R> end_episode(Mask<R> ending, std::span<R> /*series*/) override {
    failures_ += indicator(ending && failed());
    return stops_ ? ending && !failed() : Mask<R>(false);
  }

  bool carry(Carry& carry) override {
    carry(failures_);
    return true;
  }

  void measure(int lane, Probe& /*learner*/, Measures& measures) override {
    if (counts_failures_) measures.set("failures", in_lane(failures_, lane));
  }

  void draw(Scene& scene) override {
    draw_cart_pole(this->shown(0), this->shown(2), in_lane(this->push, 0), 2 * l_, track, scene);
  }

 private:
  static constexpr float track = 2.4F, tilt = 12 * pi / 180;
  static constexpr std::array<Coordinate, 4> coordinates{
      {{"position", 0, 0.05F}, {"velocity", 0, 0.05F}, {"angle", 0, 0.05F}, {"angular velocity", 0, 0.05F}}};

  [[nodiscard]] Mask<R> failed() const { return abs(this->state[0]) > track || abs(this->state[2]) > tilt; }
  /// 1 when the pole is upright, and 0 where it fails.
  [[nodiscard]] R height() const { return 1.F - square(this->state[2] * (1 / tilt)); }

  R failures_ = 0.F;
  float g_, l_, mass_, pole_share_, force_;
  bool pays_balance_, counts_failures_, stops_;
};

METAHILL_REGISTER(CartPole);

}  // namespace
}  // namespace metahill
