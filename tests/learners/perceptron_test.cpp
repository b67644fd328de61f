#include "tests/learners/on_odours.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(Perceptron, CorrectsOnlyTheMotorsThatWereWrong) {
  BenchTop top(on_odours("perceptron", {{"learning_rate", 0.1}, {"noise", 0.0}}));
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

TEST(Perceptron, KeepsItsWeightsWithinTheBound) {
  BenchTop top(on_odours("perceptron", {{"learning_rate", 1.0}, {"noise", 0.0}, {"weight_bound", 0.25}}));
  top.percept.senses = {0.5F, 0, 0.2F, 0};
  top.act();
  top.feedback.teacher = {1, 0};
  top.learn();
  EXPECT_THAT(top.get("w", 4), near({0.25F, 0, 0.2F, 0}));
}

TEST(Perceptron, ALayerHearsTheOneBeforeAndTheFirstHearsTheLastAStepLater) {
  BenchTop top(job_of("echo", "perceptron",
                      {{"associators", 1.0}, {"layers", 2.0}, {"coupling", 0.0}, {"back_coupling", 1.0}}));
  top.set("associator inputs", {1, 0});
  top.set("layer 2 inputs", {-1, 0});
  top.set("back-loop", {2});
  top.percept.senses = {1, 1};
  for (const float first : {1.F, -1.F, 1.F}) {  // sign(1 + 2 * last), where last starts at 1
    top.act();
    EXPECT_THAT(top.get("associators", 1), near({first}));
    EXPECT_THAT(top.get("layer 2", 1), near({-first}));
  }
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
