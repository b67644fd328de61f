#include "metahill/api/move_odds.hpp"
#include "tests/learners/on_odours.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(BartoSutton, ReinforcesTheMotorsThatFired) {
  BenchTop top(on_odours("barto-sutton", {{"learning_rate", 0.5}, {"noise", 0.0}}));
  top.set("w", {1, 0, 0, 0, 0.5F, 0, 0, 0});
  top.percept.senses = {0.5F, 0, 0.25F, 0};
  top.percept.payoff = 0.3F;
  top.act();
  EXPECT_THAT(top.action, near({1, 0}));  // both x motors are excited, and the first one more

  top.feedback.payoff = 0.7F;
  top.learn();
  EXPECT_THAT(top.get("w", 8), near({1.1F, 0, 0.05F, 0, 0.5F, 0, 0, 0}));  // 0.5 * 0.4 * x
}

TEST(BartoSutton, WithNoPayoffItReinforcesAChoiceByTheChangeOfReward) {
  BenchTop top(job_of("bandit", "barto-sutton", {{"learning_rate", 0.5}, {"noise", 0.0}}));
  top.set("w", {0, 1});
  top.set("last reward", {1});
  top.percept.senses = {1};
  top.act();
  EXPECT_THAT(top.action, near({1}));

  top.feedback.reward = 3;
  top.learn();
  EXPECT_THAT(top.get("w", 3), near({0, 2, 0}));
  top.feedback.outcome = code(Outcome::failure);  // z falls from 3 to 0
  top.learn();
  EXPECT_THAT(top.get("w", 3), near({0, 0.5F, 0}));
}

TEST(BartoSutton, IndependentMotorsCancel) {
  BenchTop top(on_odours("barto-sutton", {{"motors", std::string("independent")}, {"noise", 0.0}}));
  top.set("w", {1, 0, 0, 0, 0.5F, 0, 0, 0});
  top.percept.senses = {0.5F, 0, 0, 0};
  top.act();
  EXPECT_THAT(top.action, near({0, 0}));
}

TEST(BartoSutton, ItNeitherSteersNorLearnsWhileItsFeaturesRest) {
  BenchTop top(job_of("landmark", "barto-sutton", {{"noise", 0.0}, {"rest_after", 3.0}, {"rest", 2.0}}));
  top.set("w", {0.01F});  // from the first field of the north odour to the motor "x up"
  top.percept.senses = {0, 0.5F, 0.5F, 0.5F};
  top.percept.payoff = 0;
  top.feedback.payoff = 0.1F;
  for (const bool awake : {true, true, true, false, false, true, true, true, false}) {
    const float before = top.get("w", 1)[0];
    top.act();
    top.learn();
    EXPECT_EQ(top.action[0], awake ? 1 : 0);
    EXPECT_EQ(top.get("w", 1)[0] > before, awake);
  }

  top.learner->begin_episode(true, top.percept, top.random);  // a new goal ends the rest
  top.act();
  EXPECT_EQ(top.action[0], 1);
}

TEST(BartoSutton, ItsExactOddsAreThoseOfItsMoves) {
  for (const char* motors : {"opposed", "independent"}) {
    BenchTop top(on_odours("barto-sutton", {{"motors", motors}}));
    top.set("w", {0.05F, 0, 0, 0, 0.1F});
    top.percept.senses = {1, 0, 0, 0};
    double up = 0;
    for (int i = 0; i < 40'000; ++i) {
      top.act();
      up += top.action[0] > 0 ? 1 / 40'000.0 : 0;
    }
    EXPECT_NEAR(dynamic_cast<MoveOdds&>(*top.learner).odds(top.percept, 0).up, up, 0.007);
  }
}

}  // namespace
}  // namespace metahill::testing
