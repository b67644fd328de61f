#include "learners/common/network_training.hpp"
#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

class AlvisStep : public ::testing::Test {
 protected:
  AlvisStep() {
    top.set("do-be", {1, 0, 0, 0});
    top.set("do-be strength", {2});
    // Unit 0 is nearer, but its strength shrinks its radius: 0.5 * 3 against 1 * 1, so unit 1 wins.
    top.set("don't-be in", {0, 0.5F, 0, 0, 0, 0, 1, 0});
    top.set("don't-be out", {0, 0, 0, 1, 0, 1, 0, 0});
    top.set("don't-be strength", {3, 1});
    top.percept.pose = {4, 7};
    top.next.configuration = {1, 1, 0, 0};
    top.act();
  }

  BenchTop top{job_of("landmark", "alvis",
                      {{"dont_be_units", 2.0},
                       {"gain", 0.5},
                       {"eta", 0.25},
                       {"p_plus", 1.5},
                       {"p_minus", 0.5},
                       {"jitter", 0.0},
                       {"practice", 320.0}})};
};

TEST_F(AlvisStep, MovesByTheBackpropagatedError) {
  const Pairing& pairing = top.pairing;
  const auto network = prepare_network(
      {pairing.job.learner.parameters, pairing.offer, *pairing.cache, shared_seed(pairing.job, 0)});
  const std::vector<float> error{2, -1, 0, 0};  // 2 (w+ - 0) + 1 (0 - w_out)
  std::vector<float> pose_error(2);
  network->backpropagate<float>(top.percept.pose, error, pose_error);
  ASSERT_NE(pose_error[0], 0);
  EXPECT_THAT(top.action, near({0.5F * pose_error[0], 0.5F * pose_error[1]}, 1e-7F));
}

TEST_F(AlvisStep, AFailureMovesAndStrengthensTheWinner) {
  top.feedback.success = {0};
  top.learn();
  EXPECT_THAT(top.get("don't-be in", 8), near({0, 0.5F, 0, 0, 0.25F, 0.25F, 0.75F, 0}));
  EXPECT_THAT(top.get("don't-be out", 8), near({0, 0, 0, 1, 0.25F, 1, 0, 0}));
  EXPECT_THAT(top.get("don't-be strength", 2), near({3, 1.25F}));
  EXPECT_THAT(top.get("do-be strength", 1), near({1.5F}));
}

TEST_F(AlvisStep, ASuccessIsRecordedAndWeakensEveryRepeller) {
  top.feedback.success = {1};
  top.learn();
  EXPECT_THAT(top.get("do-be", 4), near({1, 1, 0, 0}));
  EXPECT_THAT(top.get("do-be strength", 1), near({2.5F}));
  EXPECT_THAT(top.get("don't-be strength", 2), near({1.5F, 0}));
  EXPECT_THAT(top.get("don't-be in", 8), near({0, 0.5F, 0, 0, 0, 0, 1, 0}));
}

std::vector<float> after_failures(BenchTop& top, int count, std::string_view field) {
  top.feedback.success = {0};
  for (int step = 0; step < count; ++step) {
    top.act();
    top.learn();
  }
  return top.get(field, 1);
}

TEST(Alvis, GivesTheStrengthsInThePapersFiguresToTheirLastDigit) {
  BenchTop top(
      job_of("landmark", "alvis",
             {{"dont_be_units", 1.0}, {"p_minus", 0.002}, {"weakening", "slowed"}, {"practice", 32.0}}));
  top.set("do-be strength", {5});
  EXPECT_THAT(after_failures(top, 4, "don't-be strength"), near({0.007976F}, 5e-7F));  // Figure 6
  EXPECT_THAT(top.get("do-be strength", 1), near({4.998667F}, 1e-6F));
  EXPECT_THAT(after_failures(top, 1062, "don't-be strength"), near({1.294703F}, 1e-6F));  // Figure 5
}

TEST(Alvis, TheJitterGoesOnTheChosenWeightsAlone) {
  for (const std::string side : {"incoming", "outgoing"}) {
    BenchTop top(
        job_of("landmark", "alvis", {{"dont_be_units", 1.0}, {"jitter_on", side}, {"practice", 32.0}}));
    EXPECT_EQ(after_failures(top, 1, "don't-be in")[0] != 0, side == "incoming");
    EXPECT_EQ(top.get("don't-be out", 1)[0] != 0, side == "outgoing");
  }
}

}  // namespace
}  // namespace metahill::testing
