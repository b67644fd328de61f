#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

void walk_to_corner(BenchTop& top) {
  for (int step = 0; step < 20; ++step) top.step({-1, 0});
  for (int step = 0; step < 20; ++step) top.step({0, -1});
}

TEST(Landmark, OdoursAndPayoffFallWithDistance) {
  BenchTop top(job_of("landmark", "barto-sutton"));
  top.begin();
  walk_to_corner(top);
  EXPECT_THAT(top.feedback.moved, near({0, 0}));
  EXPECT_THAT(top.percept.senses, near({0, 1.5F / 11, 0, 1.5F / 11}));
  EXPECT_NEAR(top.percept.payoff, 1 - 9.5 * std::sqrt(2) / 20, 1e-6);
}

TEST(Landmark, ATrialEndsBesideTheTree) {
  BenchTop top(job_of("landmark", "barto-sutton"));
  top.begin();
  walk_to_corner(top);
  for (int step = 0; step < 8; ++step) EXPECT_EQ(top.step({1, 1}), Outcome::running);
  EXPECT_EQ(top.step({1, 1}), Outcome::success);
}

TEST(Landmark, ATrialsReturnIsItsFirstGapLessItsSteps) {
  const Pairing pairing(job_of("landmark", "barto-sutton"));
  BenchTop top(pairing.job);
  top.world =
      pairing.environment->make({pairing.job.environment.parameters, pairing.world, {Channel::reward}});
  top.begin();
  walk_to_corner(top);
  EXPECT_EQ(top.feedback.reward, -1);  // against the edge
  float sum = 0;
  for (const float way : {1.F, -1.F, 1.F, 1.F, 1.F, 1.F, 1.F, 1.F, 1.F, 1.F, 1.F}) {
    top.step({way, way});
    sum += top.feedback.reward;
  }
  EXPECT_NEAR(sum, 9.5 * std::sqrt(2) - 1 - 11, 1e-5);
}

TEST(Landmark, EastAndWestSwapAfterTheGivenTrial) {
  BenchTop top(job_of("landmark", "barto-sutton", {}, {{"swap_at", 3.0}}));
  top.begin();
  top.world->begin_episode(true, 3, top.random);
  walk_to_corner(top);
  EXPECT_THAT(top.percept.senses, near({0, 1.5F / 11, 1.5F / 11, 0}));
}

TEST(Landmark, WallsStopMovesAndMustLeaveAGap) {
  BenchTop top(job_of("landmark", "oracle", {}, {{"walls", Rows{{3, 2, 3, 19}}}}));
  top.begin();
  for (const auto& move :
       {std::vector{0.F, -1.F}, std::vector{-1.F, 0.F}, std::vector{0.F, 1.F}, std::vector{1.F, 0.F}}) {
    for (int step = 0; step < 20; ++step) top.step(move);
  }
  EXPECT_THAT(top.feedback.moved, near({0, 0}));
  int steps = 0;
  do {
    top.world->teach(top.action);
  } while (++steps < 99 && top.step(top.action) != Outcome::success);
  EXPECT_EQ(steps, 18 + 8);  // down to the gap, then up to the tree
  EXPECT_THROW(Pairing(job_of("landmark", "oracle", {}, {{"walls", Rows{{3, 0, 3, 19}}}})), ParameterError);
}

}  // namespace
}  // namespace metahill::testing
