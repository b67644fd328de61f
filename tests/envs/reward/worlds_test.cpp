#include "metahill/runner/play.hpp"
#include "tests/envs/reward/sensed.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

std::string refusal(const std::string& world, const Given& values) try {
  return "accepted " + Pairing(job_of(world, "random", {}, values)).world.kind;
} catch (const ParameterError& error) {
  return error.key + ": " + error.what();
}

TEST(CartPole, LastingToTheLimitIsASuccess) {
  Job job = job_of("cart-pole", "random", {}, {{"max_steps", 3.0}});
  job.episodes = 5;
  const Pairing pairing(job);
  const metahill::Run run = play(pairing, {1}).front();
  EXPECT_EQ(run.metrics[pairing.job.index_of("success_rate")], 1);
  EXPECT_EQ(run.metrics[pairing.job.index_of(pairing.job.headline)], 3);
}

TEST(CartPole, The1983TaskPaysForFailureAloneAndEndsAtTheFirstSuccess) {
  Job job =
      job_of("cart-pole", "random", {},
             {{"reward", "failure"}, {"until_balanced", true}, {"start_spread", 0.0}, {"max_steps", 60.0}});
  job.episodes = 2000;
  const Pairing pairing(job);
  for (const metahill::Run& run : play(pairing, {1, 2, 3})) {
    const auto failures = static_cast<double>(run.episodes.size() - 1);
    EXPECT_EQ(run.episodes.back().outcome(), Outcome::success);
    EXPECT_EQ(run.metrics[pairing.job.index_of(pairing.job.headline)], failures);
  }
  Sensed top("cart-pole", {{"reward", "failure"}});
  while (top.step({1}) == Outcome::running) EXPECT_EQ(top.feedback.reward, 0);
  EXPECT_EQ(top.feedback.reward, -1);
}

TEST(Mechanisms, ThePayoffIsAHeight) {
  for (const auto& [world, start, height] : {std::tuple{"cart-pole", Reals{1, 0, pi / 30, 0}, 0.75F},
                                             {"mountain-car", Reals{-pi / 6, 0}, -1.F},
                                             {"acrobot", Reals{pi, pi / 2, 0, 0}, 0.5F},
                                             {"pendulum", Reals{pi / 3, 0}, 0.5F}}) {
    BenchTop top(job_of(world, "random", {}, {{"start", start}, {"start_spread", 0.0}}));
    top.pairing.needs.channels = {Channel::payoff};
    top.world = top.pairing.environment->make(environment_setup(top.pairing, false));
    top.begin();
    EXPECT_NEAR(top.percept.payoff, height, 1e-5) << world;
    top.step({1});
    EXPECT_EQ(top.feedback.payoff, top.percept.payoff) << world;
  }
  EXPECT_THAT(refusal("pendulum", {{"start", Reals{0}}}), HasSubstr("start: give 2 numbers"));
}

TEST(Grid, ATypedMapHasWallsAndHoles) {
  Sensed top("grid", {{"map", Texts{"S#G\n...", " H..\n"}}, {"senses", "position"}, {"fall_reward", -7.0}});
  EXPECT_EQ(top.step({1}), Outcome::running);  // right, into the wall
  EXPECT_THAT(top.percept.senses, near({0, 0}));
  for (const float way : {2.F, 1.F, 1.F}) EXPECT_EQ(top.step({way}), Outcome::running);
  EXPECT_THAT(top.percept.senses, near({2, 1}));
  EXPECT_EQ(top.step({0}), Outcome::success);
  EXPECT_EQ(top.feedback.reward, -1);
  top.begin();
  top.step({2});
  EXPECT_EQ(top.step({2}), Outcome::failure);
  EXPECT_EQ(top.feedback.reward, -7);
}

TEST(Grid, SensesMarkThePlaceAndMaxStepsReplacesTheMapsLimit) {
  Sensed top("grid", {{"map", Texts{"FSFG"}}, {"slip", 0.0}, {"max_steps", 7.0}});
  top.step({2});
  EXPECT_THAT(top.percept.senses, near({0, 0, 1, 0}));
  EXPECT_EQ(top.pairing.world.max_steps, 7);
}

TEST(Grid, ABadMapIsRefusedWithItsCause) {
  for (const auto& [map, cause] : std::vector<std::pair<Texts, std::string>>{
           {{"clif"}, "did you mean 'cliff'"},
           {{}, "it is empty"},
           {{"S.", ".xG"}, "row 2, '.xG', has an unknown letter in column 2"},
           {{"S..", ".G"}, "row 2 has 2 places, but row 1 has 3"},
           {{"..G"}, "no start"},
           {{"S.."}, "no goal"},
           {{"S#G", ".C."}, "no way leads from the S in row 1"},
           {{"SG" + std::string(5000, '.')}, "the most is 4096"}}) {
    EXPECT_THAT(refusal("grid", {{"map", map}}), HasSubstr(cause));
  }
}

TEST(Grid, AValueThatTheMapWouldIgnoreIsRefused) {
  EXPECT_THAT(refusal("grid", {{"slip", 0.2}}), HasSubstr("slip: this map has no ice"));
  Given lake{{"map", Texts{"frozen-lake"}}, {"slip", 0.2}, {"fall_reward", -5.0}};
  EXPECT_THAT(refusal("grid", lake), HasSubstr("fall_reward: here only the goal pays"));
  lake["reward"] = "steps";
  EXPECT_EQ(refusal("grid", lake), "accepted lake");
}

TEST(Bandit, APullPaysItsArmsMeanPlusNoise) {
  Sensed top("bandit", {{"means", Reals{1, 5, 2}}, {"noise", 0.5}});
  constexpr int pulls = 10'000;
  double sum = 0;
  double squares = 0;
  for (int i = 0; i < pulls; ++i) {
    ASSERT_EQ(top.step({2}), Outcome::completed);
    sum += top.feedback.reward;
    squares += square(top.feedback.reward - 2);
  }
  EXPECT_NEAR(sum / pulls, 2, 0.02);
  EXPECT_NEAR(std::sqrt(squares / pulls), 0.5, 0.015);
  std::vector<float> best_arm_and_regret(2);
  top.world->end_episode(true, best_arm_and_regret);
  EXPECT_THAT(best_arm_and_regret, near({0, 3}));
  top.step({1});
  top.world->end_episode(true, best_arm_and_regret);
  EXPECT_THAT(best_arm_and_regret, near({1, 0}));
  EXPECT_THAT(refusal("bandit", {{"means", Reals{1}}}), HasSubstr("means: give from 2"));
}

}  // namespace
}  // namespace metahill::testing
