#include <gmock/gmock.h>

#include "tests/core/study/studies.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Texts applicable_cells(const Plan& plan) {
  Texts names;
  for (const Cell& cell : plan.cells) {
    if (cell.applicable) names.push_back(plan.name_of(cell));
  }
  return names;
}

TEST(UnreadParameters, MakeNoSettingsWhereTheFormLacksThem) {
  const std::string worlds = "environments: [landmark, points]\n";
  EXPECT_THAT(applicable_cells(parse_study(worlds + "learners: {type: perceptron, noise: {sweep: [1, 2]}}")),
              ElementsAre("perceptron[noise=1] on landmark", "perceptron[noise=2] on landmark",
                          "perceptron on points"));
  const Plan plan = parse_study(worlds + "learners: {type: perceptron, noise: {tune: auto}}");
  EXPECT_TRUE(plan.cells[0].tuning);
  EXPECT_FALSE(plan.cells[1].tuning);
  EXPECT_THAT(plan.warnings, IsEmpty());
}

TEST(UnreadParameters, AreRefusedOrWarnedOfWhereNoRunReadsThem) {
  const std::string samuel = "environments: checkers\nlearners:\n  - type: samuel\n    exploration: ";
  for (const char* varied : {"{sweep: [0, 1]}", "{tune: auto}"})
    EXPECT_THAT(complaint(samuel + varied),
                HasSubstr("s.yaml:4: exploration: samuel on checkers does not use it"));
  EXPECT_THAT(parse_study(samuel + "0.5").warnings,
              ElementsAre(AllOf(HasSubstr("yaml:4: exploration"), HasSubstr("no effect"))));
}

TEST(UnreadParameters, FollowTheValuesOfOthers) {
  const auto study = [](const std::string& keys) {
    return "environments: plant\nlearners: {type: adaptive-controller, " + keys + "}";
  };
  EXPECT_THAT(
      names_in(
          parse_study(study("name: a, estimator: {sweep: [rls, adaline]}, forgetting: {sweep: [0.8, 0.9]}"))
              .learners),
      ElementsAre("a[estimator=rls,forgetting=0.8]", "a[estimator=rls,forgetting=0.9]",
                  "a[estimator=adaline]"));
  EXPECT_THAT(complaint(study("estimator: adaline, forgetting: {tune: auto}")),
              HasSubstr("with `estimator: adaline`"));
  EXPECT_EQ(parse_study(study("estimator: adaline, forgetting: 0.7")).warnings.size(), 1);
  EXPECT_EQ(parse_study(study("tune: all")).cells[0].tuning->axes.size(), 1);
  // Two with rls, one with adaline, and the defaults.
  EXPECT_EQ(parse_study(study("estimator: {tune: [rls, adaline]}, forgetting: {tune: [0.8, 0.9]}"))
                .cells[0]
                .tuning->candidates.size(),
            4);
}

TEST(Sweeps, ReachARunsBudget) {
  const Plan plan = parse_study(
      "episodes: {sweep: [10, 20]}\nlearners: hebb\n"
      "environments: [landmark, conditioning, {type: trunk, steps: {sweep: {from: 100, to: 200, count: "
      "2}}}]");
  EXPECT_THAT(names_in(plan.environments),
              ElementsAre("landmark[episodes=10]", "landmark[episodes=20]", "conditioning",
                          "trunk[steps=100]", "trunk[steps=200]"));
  EXPECT_EQ(plan.cells[1].job.episodes, 20);
  EXPECT_EQ(plan.cells[4].job.steps, 200);
  EXPECT_THAT(complaint("{episodes: {sweep: [1, 2]}, environments: conditioning, learners: hebb}"),
              HasSubstr("sets its own number"));
  EXPECT_THAT(complaint("episodes: {tune: [1, 2]}\n" + with_learner("hebb")), HasSubstr("cannot be tuned"));
  EXPECT_THAT(complaint("episodes: 5\nsteps: 5\n" + with_learner("hebb")), HasSubstr("not both"));
}

TEST(Sweeps, CanDifferByEnvironment) {
  const Plan plan = parse_study(
      "environments: [trunk, landmark, pincer]\nlearners:\n"
      "  - {type: hebb, noise: {sweep: [1, 2]}, per_environment: {landmark: {noise: {sweep: [2, 3]}}, "
      "pincer: {noise: 4}}}");
  EXPECT_THAT(applicable_cells(plan),
              ElementsAre("hebb[noise=1] on trunk", "hebb[noise=2] on trunk", "hebb[noise=2] on landmark",
                          "hebb[noise=3] on landmark", "hebb on pincer"));
  EXPECT_EQ(plan.cells[find_cell(plan, "landmark", "hebb[noise=3]")].job.learner.parameters.real("noise"), 3);
}

TEST(Variants, AParameterThatAWorldLeavesIdleIsNotSwept) {
  const auto study = [](const std::string& world, const std::string& learner) {
    return complaint("{environments: [" + world + "], learners: {type: " + learner + ": {sweep: [2, 5]}}}");
  };
  for (const auto& [world, learner] : {std::pair{"landmark", "sarsa, levels"},
                                       {"cart-pole", "sarsa, levels"},
                                       {"grid", "q-learning, tiles"},
                                       {"grid", "ppo, deviation"}})
    EXPECT_THAT(study(world, learner), HasSubstr("does not use it")) << learner;
  for (const auto& [world, learner] : {std::pair{"pendulum", "sarsa, levels"},
                                       {"pendulum", "ppo, deviation"},
                                       {"landmark", "sarsa, features: tiles, tiles"},
                                       {"{type: landmark, sensor_noise: 0.1}", "sarsa, tiles"}})
    EXPECT_EQ(study(world, learner), "accepted") << learner;
}

}  // namespace
}  // namespace metahill::testing
