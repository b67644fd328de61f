#include "envs/reward/drawing.hpp"
#include "metahill/api/environment.hpp"

namespace metahill {
namespace {

/// Sutton and Barto's testbed of slot machines. An episode is one pull, so a curve has a point for each.
template <class R>
class Bandit final : public BasicEnvironment<R> {
 public:
  static constexpr bool runs_wide = true;

  static AboutEnvironment about() {
    return {.name = "bandit",
            .summary = "Find the best of several slot machines, from noisy rewards; an episode is one pull",
            .parameters =
                {
                    Parameter::integer("arms", 10, "each run draws their mean rewards from N(0, 1)")
                        .within(2, most_arms)
                        .from(Origin::source)
                        .only_with("means", {Reals()}),
                    Parameter::reals("means", {}, "each arm's mean reward, in place of drawn ones")
                        .within(-1e6, 1e6),
                    Parameter::real("noise", 1, "the deviation of a reward from its arm's mean")
                        .within(0, 1e6)
                        .from(Origin::source),
                },
            .max_steps = 1,
            .episodes = 1000,
            .control = false};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    const int listed = static_cast<int>(parameters.reals("means").size());
    if (listed == 1 || listed > most_arms)
      throw ParameterError("means",
                           "give from 2 to " + std::to_string(most_arms) + " numbers, one for each arm");
    World world{.kind = "bandit",
                .offer = {.channels = {Channel::senses, Channel::reward},
                          .action = {ActionKind::choice,
                                     numbered("arm ", listed > 0 ? listed : parameters.integer("arms"))},
                          .senses = {"constant"},
                          .states = 1,
                          .sense_ranges = {{1, 1}}},
                .metrics = return_metrics(),
                .episode_noun = "pull",
                .series = {"best_arm", "regret"},
                .aside = "late_best_arm"};
    world.metrics.push_back({"regret", "the best arm's mean less that of the arm pulled, over all pulls",
                             Better::lower, Metric::From::mean, "regret", 0});
    world.metrics.push_back({"late_best_arm", "share of the last fifth of the pulls that took the best arm",
                             Better::higher, Metric::From::late_mean, "best_arm", 0, 1});
    return world;
  }

  explicit Bandit(const EnvironmentSetup& setup)
      : means_(setup.world.offer.action.names.size()),
        listed_(setup.parameters.reals("means")),
        noise_(setup.parameters.real("noise")) {}

  void begin_run(Mask<R> starting, int /*seed*/, BasicRandom<R>& layout) override {
    best_ = -std::numeric_limits<float>::infinity();
    for (std::size_t arm = 0; arm < means_.size(); ++arm) {
      // A lane's layout stream is seeded just before its run begins, so this draw needs no mask.
      const R mean = listed_.empty() ? layout.normal() : R(static_cast<float>(listed_[arm]));
      means_[arm] = select(starting, mean, means_[arm]);
      best_ = max(best_, means_[arm]);
    }
  }

  void begin_episode(Mask<R> starting, R /*trained*/, BasicRandom<R>& /*tasks*/) override {
    pulled_ = select(starting, -1.F, pulled_);
  }

  void observe(BasicPercept<R>& percept) override {
    percept.state = 0.F;
    if (!percept.senses.empty()) percept.senses[0] = 1.F;
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& noise) override {
    feedback.moved[0] = pulled_ = action[0];
    for (std::size_t arm = 0; arm < means_.size(); ++arm)
      expected_ = select(pulled_ == static_cast<float>(arm), means_[arm], expected_);
    feedback.reward = paid_ = fma(noise.normal(), R(noise_), expected_);
    return code(Outcome::completed);
  }

  Mask<R> end_episode(Mask<R> /*ending*/, std::span<R> series) override {
    series[0] = indicator(expected_ == best_);
    series[1] = best_ - expected_;
    return Mask<R>(false);
  }

  bool carry(Carry& /*carry*/) override { return true; }

  void draw(Scene& scene) override {
    std::vector<float> means(means_.size());
    for (std::size_t arm = 0; arm < means.size(); ++arm) means[arm] = in_lane(means_[arm], 0);
    draw_bandit(means, noise_, static_cast<int>(in_lane(pulled_, 0)), in_lane(paid_, 0), scene);
  }

 private:
  static constexpr int most_arms = 1000;

  R best_ = 0.F, pulled_ = -1.F, expected_ = 0.F, paid_ = 0.F;
  std::vector<R> means_;
  const Reals& listed_;
  float noise_;
};

METAHILL_REGISTER(Bandit);

}  // namespace
}  // namespace metahill
