#include "tests/learners/temporal_difference/corridor.hpp"

namespace metahill::testing {
namespace {

TEST(Sarsa, PassesEachErrorBackAlongTheTraces) {
  Corridor top("sarsa", {{"learning_rate", 0.5}, {"exploration", 0.0}, {"discount", 0.9}, {"lambda", 0.5}});
  top.set("Q", {0, 1, 0, 0, 0, 0, 2, 0, 9, 9, 9, 9});
  EXPECT_EQ(top.move(0, 1, -1), 1);  // delta = -1 + 0.9 * 2 - 1
  EXPECT_THAT(top.get("Q", 8), near({0, 0.9F, 0, 0, 0, 0, 2, 0}));
  EXPECT_EQ(top.move(1, 2, 4, Outcome::success), 2);  // delta = 4 - 2, as nothing follows
  EXPECT_THAT(top.get("Q", 8), near({0, 0.9F + 0.45F, 0, 0, 0, 0, 3, 0}));
  EXPECT_NEAR(top.feedback.logs[0].sum, 0.2 + 2, 1e-5);

  top.learner->begin_episode(true, top.percept, top.random);
  top.move(1, 2, 0, Outcome::timeout);  // delta = 0.9 * 9 - 3, and the old traces are gone
  EXPECT_THAT(top.get("Q", 8), near({0, 1.35F, 0, 0, 0, 0, 5.55F, 0}));
}

TEST(Sarsa, LearnsFromTheVeryActionThatItTakesNext) {
  for (int seed = 0; seed < 20; ++seed) {
    Corridor top("sarsa", {{"learning_rate", 1.0}, {"exploration", 1.0}, {"discount", 1.0}, {"lambda", 0.0}});
    top.random.reseed(0, seed);
    top.set("Q", {0, 0, 0, 0, 10, 11, 12, 13});
    const auto first = static_cast<std::size_t>(top.move(0, 1, 0));
    const float second = top.move(1, 2, 0);
    EXPECT_EQ(top.get("Q", 4)[first], 10 + second);
  }
}

TEST(Sarsa, SharesAnErrorAmongItsTilesAndAxes) {
  BenchTop top(
      job_of("trunk", "sarsa", {{"learning_rate", 0.25}, {"initial_value", 2.0}, {"discount", 0.5}}));
  top.begin();
  top.next = top.percept;
  top.feedback.reward = 5;
  const auto total = [&] {
    double sum = 0;
    for (const float weight : top.get("Q", 1U << 22U)) sum += weight;
    return sum;
  };
  const double before = total();
  top.act();
  top.learn();
  EXPECT_NEAR(total() - before, 0.25 * (5 + 0.5 * 2 - 2), 1e-4);
  EXPECT_THAT(top.action, ::testing::Each(::testing::AnyOf(-1, 0, 1)));
}

}  // namespace
}  // namespace metahill::testing
