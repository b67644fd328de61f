#include "tests/learners/temporal_difference/corridor.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

TEST(QLearning, LearnsOfTheBestActionAndCutsItsTracesWhenItExplores) {
  int greedy_runs = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Corridor top("q-learning",
                 {{"learning_rate", 0.5}, {"exploration", 1.0}, {"discount", 1.0}, {"lambda", 1.0}});
    top.random.reseed(0, seed);
    top.set("Q", {0, 0, 0, 0, 0, 0, 4, 0});
    const auto first = static_cast<std::size_t>(top.move(0, 1, 0));
    EXPECT_EQ(top.get("Q", 4)[first], 2);
    const bool greedy = top.move(1, 2, 10, Outcome::success) == 2;
    EXPECT_EQ(top.get("Q", 4)[first], greedy ? 2 + 0.5 * (10 - 4) : 2);
    greedy_runs += greedy ? 1 : 0;
  }
  EXPECT_NEAR(greedy_runs, 10, 8);
}

TEST(QLearning, ASampleAverageIsTheMeanOfTheRewards) {
  Corridor top("q-learning", {{"sample_average", true}, {"exploration", 0.0}, {"lambda", 0.0}});
  top.set("Q", {0, 100});
  for (const float reward : {3.F, 8.F, 1.F}) top.move(0, 2, reward, Outcome::success);
  EXPECT_THAT(top.get("Q", 4), near({0, 4, 0, 0}));
}

TEST(QLearning, ExploresEvenlyBreaksTiesAtRandomAndIsGreedyWhenFrozen) {
  Corridor top("q-learning", {{"exploration", 0.2}});
  const auto shares = [&] {
    top.set("Q", {0, 1, 0.5F, 1});
    std::vector<float> counts(4);
    for (int i = 0; i < 20'000; ++i) {
      top.act();
      counts[static_cast<std::size_t>(top.action[0])] += 1 / 20'000.F;
    }
    return counts;
  };
  EXPECT_THAT(shares(), near({0.05F, 0.45F, 0.05F, 0.45F}, 0.012F));
  top.learner = make_learner<float>(top.pairing, 0, true);
  EXPECT_THAT(shares(), near({0, 0.5F, 0, 0.5F}, 0.012F));
}

TEST(QLearning, APlugInWithItsNameWinsAndTheOutputSaysSo) {
  const Sandbox box;
  const std::string plugin = std::filesystem::path(faulty_plugin()).replace_filename("libnamesake.so");
  const std::string study =
      "seeds: 2, environments: {type: bandit, means: [-7, 3], noise: 0}, learners: q-learning}";
  const auto says_so = ::testing::HasSubstr("This q-learning is the plug-in's, not the built-in");
  EXPECT_THAT(box.run("{" + study).out, ::testing::Not(says_so));
  EXPECT_GT(box.rows("runs")[0]["return"], 2);
  // In the same folder, so that the built-in's runs must not be taken for the plug-in's.
  EXPECT_THAT(box.run("{plugins: [" + plugin + "], " + study).out, says_so);
  EXPECT_EQ(box.rows("runs")[0]["return"], -7);
}

}  // namespace
}  // namespace metahill::testing
