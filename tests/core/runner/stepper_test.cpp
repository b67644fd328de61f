#include "metahill/runner/stepper.hpp"

#include <gmock/gmock.h>

#include "metahill/api/cache.hpp"
#include "metahill/check/bench_top.hpp"

namespace metahill::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// One world, stepped by hand with no learner.
struct Alone {
  Alone(const std::string& name, const Given& given, Channels told = {Channel::senses, Channel::reward},
        std::uint64_t seed = 1)
      : type(environment_type(name)),
        parameters(with_defaults({given}, type.about.parameters)),
        world(type.describe(parameters, cache)),
        stepper(*type.factory, {parameters, world, told, false, 0}, {told}, true) {
    stepper.begin_run(0, 1, {1, 2, 3, seed});
    stepper.begin_episodes(true, 0);
  }

  Outcome step(std::vector<float> action) {
    EXPECT_FALSE(stepper.make_safe(action));
    stepper.step(action);
    if (stepper.ending()) stepper.end_episodes(true);
    stepper.go_on();
    return static_cast<Outcome>(stepper.recorded_outcome());
  }

  Cache cache;
  const EnvironmentType& type;
  Parameters parameters;
  World world;
  Stepper<float> stepper;
};

TEST(Stepper, SumsTheReturnAndEndsAtTheLimit) {
  Alone alone("counter", {{"max_steps", 3.0}});
  EXPECT_EQ(alone.step({1}), Outcome::running);
  EXPECT_EQ(alone.step({0}), Outcome::running);
  EXPECT_EQ(alone.step({1}), Outcome::timeout);
  EXPECT_THAT(alone.stepper.series(), ElementsAre(2));
  alone.stepper.begin_episodes(true, 1);
  EXPECT_EQ(alone.step({2}), Outcome::failure);
  EXPECT_THAT(alone.stepper.series(), ElementsAre(0));
}

TEST(Stepper, RecordsATimeOutAsTheWorldSaysButTellsTheLearnerTheTruth) {
  Alone alone("counter", {{"max_steps", 1.0}, {"lasting_succeeds", true}});
  EXPECT_EQ(alone.step({1}), Outcome::success);
  EXPECT_TRUE(alone.stepper.feedback().timed_out());
  alone.stepper.begin_episodes(true, 1);
  EXPECT_EQ(alone.step({2}), Outcome::failure);
  EXPECT_TRUE(alone.stepper.feedback().terminated());
}

TEST(Stepper, ClipsAnActionAndConcealsTheOtherChannels) {
  Alone alone("trunk", {}, {});
  std::vector<float> action{5, -5, 0.5F, 0, 0};
  EXPECT_FALSE(alone.stepper.make_safe(action));
  EXPECT_THAT(action, ElementsAre(1, -1, 0.5F, 0, 0));
  alone.step(action);
  EXPECT_TRUE(alone.stepper.percept().senses.empty());
  EXPECT_TRUE(std::isnan(alone.stepper.feedback().payoff));
  EXPECT_TRUE(std::isnan(alone.stepper.feedback().reward));
  action[3] = NAN;
  EXPECT_TRUE(alone.stepper.make_safe(action));
}

TEST(Stepper, RefusesAChoiceOrAnOutcomeThatDoesNotExist) {
  for (const float choice : {3.F, -1.F, 0.5F})
    EXPECT_THAT([&] { Alone("counter", {}).step({choice}); },
                ThrowsMessage<std::exception>(HasSubstr("not the number of an action")));
  for (const double outcome : {9.0, -1.0, 1.5})
    EXPECT_THAT(
        [&] {
          Alone("counter", {{"ends_with", outcome}}).step({2});
        },
        ThrowsMessage<std::exception>(HasSubstr("no code(Outcome)")));
}

TEST(Disturbances, ADelayedActionArrivesLate) {
  Alone alone("landmark", {{"delay", 2.0}}, {Channel::senses});
  std::vector<float> moved;
  for (const float push : {1.F, -1.F, 0.F, 0.F, 0.F}) {
    alone.step({push, 0});
    moved.push_back(alone.stepper.feedback().moved[0]);
  }
  EXPECT_THAT(moved, ElementsAre(0, 0, 1, -1, 0));
}

TEST(Disturbances, NoiseHasItsSizeAndSparesAConstant) {
  constexpr int steps = 4000;
  Alone alone("counter",
              {{"sensor_noise", 0.5}, {"action_noise", 0.3}, {"max_steps", 1e6}, {"ends_with", 0.0}});
  double squares = 0;
  double slips = 0;
  for (int step = 1; step <= steps; ++step) {
    alone.step({0});
    const Percept& percept = alone.stepper.percept();
    squares += square(percept.senses[0] - static_cast<float>(step));
    slips += indicator(alone.stepper.feedback().moved[0] != 0);
    ASSERT_EQ(percept.senses[2], 1);
    ASSERT_TRUE(std::isnan(percept.state));
  }
  EXPECT_NEAR(std::sqrt(squares / steps), 0.5, 0.02);
  EXPECT_NEAR(slips / steps, 0.3 * 2 / 3, 0.02);
}

TEST(Disturbances, ARunMeetsTheSameNoiseWhateverElseItsLearnerSenses) {
  const auto senses_after_a_step = [](Channels told, std::uint64_t seed) {
    Alone alone("trunk", {{"sensor_noise", 0.1}, {"action_noise", 0.1}}, told, seed);
    alone.step({0, 0, 0, 0, 0});
    return alone.stepper.percept().senses;
  };
  EXPECT_EQ(senses_after_a_step({Channel::senses}, 1),
            senses_after_a_step({Channel::senses, Channel::body}, 1));
  EXPECT_NE(senses_after_a_step({Channel::senses}, 1), senses_after_a_step({Channel::senses}, 2));
}

}  // namespace
}  // namespace metahill::testing
