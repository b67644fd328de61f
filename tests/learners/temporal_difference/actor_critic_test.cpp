#include "tests/learners/temporal_difference/corridor.hpp"

namespace metahill::testing {
namespace {

TEST(ActorCritic, TheCriticsSurpriseTeachesBoth) {
  const std::vector<float> chances{0.5F, 0.25F, 0.125F, 0.125F};
  for (const bool even : {false, true}) {
    Corridor top("actor-critic", {{"learning_rate", 10.0},
                                  {"critic_rate", 0.5},
                                  {"discount", 0.5},
                                  {"actor_decay", 0.9},
                                  {"critic_decay", 0.8},
                                  {"eligibility", even ? "even" : "gradient"}});
    std::vector<float> w{std::log(4.F), std::log(2.F), 0, 0};
    top.set("w", w);
    top.set("v", {1, 4, 100});
    const float taken = top.move(0, 1, 1);  // delta = 1 + 0.5 * 4 - 1
    EXPECT_THAT(top.get("v", 2), near({1 + 0.5F * 2 * 0.2F, 4}));
    top.move(1, 2, -1, Outcome::failure);  // delta = -1 - 4
    EXPECT_THAT(top.get("v", 2), near({1.2F - 0.5F * 5 * 0.2F * 0.8F, 4 - 0.5F * 5 * 0.2F}));
    for (std::size_t b = 0; b < w.size(); ++b)
      w[b] += 10 * 0.1F * (indicator(taken == static_cast<float>(b)) - (even ? 0.25F : chances[b])) *
              (2 - 5 * 0.9F);
    EXPECT_THAT(top.get("w", 4), near(w));
  }
}

TEST(ActorCritic, ChoosesEachLevelOfARealActionByItsWeight) {
  BenchTop top(
      job_of("pendulum", "actor-critic", {{"exploration", 0.3}, {"features", "boxes"}, {"cuts", Rows(3)}}));
  top.set("w", {0, std::log(3.F), std::log(6.F)});
  std::map<float, double> shares;
  for (int i = 0; i < 20'000; ++i) {
    top.act();
    shares[top.action[0]] += 1 / 20'000.0;
  }
  EXPECT_NEAR(shares[-2], 0.7 * 0.1 + 0.1, 0.012);
  EXPECT_NEAR(shares[0], 0.7 * 0.3 + 0.1, 0.012);
  EXPECT_NEAR(shares[2], 0.7 * 0.6 + 0.1, 0.012);
}

}  // namespace
}  // namespace metahill::testing
