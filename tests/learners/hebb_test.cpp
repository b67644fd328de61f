#include "tests/learners/on_odours.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(Hebb, AddsTheInputWithTheTeachersSignAndRescales) {
  BenchTop top(on_odours("hebb", {{"learning_rate", 0.5}, {"centre", false}}));
  top.set("w", {0.3F, 0, 0, 0, 0.4F, 0.1F, 0, 0});
  top.percept.senses = {0, 0.8F, 0, 0};
  top.act();
  top.feedback.teacher = {1, 0};
  top.learn();
  // (0.3, 0.4) and (0.4, -0.3), each scaled to length 1
  EXPECT_THAT(top.get("w", 8), near({0.6F, 0.8F, 0, 0, 0.8F, -0.6F, 0, 0}));
}

TEST(Hebb, WhereItSmellsNothingItsWeightsDriveNoMotor) {
  const auto move_at = [](float west, bool needs_stimulus) {
    BenchTop top(job_of("landmark", "hebb", {{"noise", 0.0}, {"needs_stimulus", needs_stimulus}}));
    top.set("w", {1});  // from the first field of the north odour to the motor "x up"
    top.percept.senses = {0, 0, 0, west};
    top.act();
    return top.action[0];
  };
  EXPECT_EQ(move_at(0, true), 0);
  EXPECT_EQ(move_at(0.01F, true), 1);
  EXPECT_EQ(move_at(0, false), 1);
}

TEST(Hebb, WithALagAnAssemblyCallsUpTheOneThatFollowedIt) {
  const std::vector<float> first{1, 1, -1, -1};
  const std::vector<float> second{1, -1, 1, -1};
  for (const bool lag : {true, false}) {
    BenchTop top(job_of("sequence", "hebb", {{"lag", lag}}, {{"inputs", 4.0}}));
    for (const std::vector<float>& stimulus : {first, second}) {
      top.percept.senses = stimulus;
      top.act();
      top.learn();
    }
    for (const std::vector<float>& stimulus : {first, std::vector<float>(4)}) {
      top.percept.senses = stimulus;
      top.act();
    }
    EXPECT_EQ(top.action, lag ? second : first);
  }
}

TEST(Hebb, OjasRuleSubtractsYSquaredW) {
  BenchTop top(job_of("cloud", "hebb", {{"learning_rate", 0.1}}, {{"dimensions", 2.0}}));
  top.set("w", {0.5F, 0});
  top.percept.senses = {2, 1};
  top.act();
  top.learn();
  EXPECT_THAT(top.get("w", 2), near({0.65F, 0.1F}));  // y = 1, so w += 0.1 (x - w)
}

TEST(Hebb, InhibitionLeavesOneUnitToLearn) {
  BenchTop top(job_of("clusters", "hebb", {{"normalise", "none"}, {"learning_rate", 0.5}},
                      {{"clusters", 2.0}, {"units", 2.0}}));
  top.set("w", {0.4F, 0, 0, 0, 0, 0, 0, 0, 0.6F});
  top.percept.senses[0] = 1;
  top.act();
  top.learn();
  EXPECT_THAT(top.action, near({0, 1}));
  EXPECT_THAT(top.get("w", 9), near({0.4F, 0, 0, 0, 0, 0, 0, 0, 0.8F}));
}

}  // namespace
}  // namespace metahill::testing
