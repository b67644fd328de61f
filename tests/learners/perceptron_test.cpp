#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(Perceptron, CorrectsOnlyTheMotorsThatWereWrong) {
  BenchTop top(job_of("landmark", "perceptron", {{"learning_rate", 0.1}, {"noise", 0.0}}));
  top.set("w", {1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0});
  top.percept.senses = {0.5F, 0, 0.2F, 0};
  top.act();
  EXPECT_THAT(top.action, near({1, 1}));

  top.feedback.teacher = {-1, 1};
  top.learn();
  EXPECT_THAT(top.get("w", 16), near({0.95F, 0, -0.02F, 0,  // fired, and should not have
                                      0.05F, 0, 0.02F, 0,   // should have fired
                                      1, 0, 0, 0,           // right
                                      0, 0, 0, 0}));
}

TEST(Perceptron, AnswersWithTheMeanOfItsWeights) {
  BenchTop top(
      job_of("points", "perceptron", {{"learning_rate", 1.0}, {"averaged", true}}, {{"dimensions", 2.0}}));
  for (const auto& [x, label] :
       {std::pair{std::vector<float>{1, 0}, 1.F}, std::pair{std::vector<float>{1, 3}, 0.F}}) {
    top.percept.senses = x;
    top.feedback.teacher = {label};
    top.act();
    top.learn();
  }
  EXPECT_THAT(top.get("latest w", 2), near({0, -3}));
  EXPECT_THAT(top.get("w", 2), near({1 / 3.F, -1}));  // of (0, 0), (1, 0) and (0, -3)
  top.percept.senses = {1, 0};
  top.act();
  EXPECT_EQ(top.action[0], 1);
}

}  // namespace
}  // namespace metahill::testing
