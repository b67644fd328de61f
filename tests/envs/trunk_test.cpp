#include <set>

#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(Trunk, RightAnglesMakeASquare) {
  const Pairing pairing(job_of("trunk", "random"));
  const std::vector<Pack> pose(5, pi / 2);
  std::vector<Pack> configuration(12);
  pairing.world.practice(pose, configuration);
  std::vector<float> joints(12);
  std::ranges::transform(configuration, joints.begin(), [](Pack value) { return in_lane(value, 0); });
  EXPECT_THAT(joints, near({0, 1, 0, 0, -1, 0, -1, 1, 0, 1, 0, 0}));
}

TEST(Trunk, JointsStopAtTheirLimits) {
  BenchTop top(job_of("trunk", "alvis", {{"practice", 32.0}}));
  top.begin();
  for (int step = 0; step < 20; ++step) top.step({1, -1, 1, -1, 1});
  const float low = 4 * pi / 180;
  EXPECT_THAT(top.percept.pose, near({pi - low, low, pi - low, low, pi - low}));
  EXPECT_THAT(top.feedback.moved, near({0, 0, 0, 0, 0}));
}

TEST(Trunk, SuccessorsForetellEachMove) {
  for (const std::size_t move : {0, 5, 18, 31}) {
    BenchTop top(job_of("trunk", "samuel"));
    top.begin();
    const auto terms = std::span(top.percept.successors).subspan(5 * move, 5);
    const std::vector<float> foretold(terms.begin(), terms.end());
    top.step(top.pairing.offer.moves[move]);
    EXPECT_THAT(top.percept.terms, near(foretold, 1e-4F));
  }
}

TEST(Trunk, AGoalsReturnIsItsFirstGapLessItsSteps) {
  const Pairing pairing(job_of("trunk", "perceptron", {}, {{"targets", Rows{{1, 1}}}}));
  BenchTop top(pairing.job);
  top.world =
      pairing.environment->make({pairing.job.environment.parameters, pairing.world, {Channel::reward}});
  top.begin();
  const float stride = 2.5F * 10 * pi / 180;
  const float first_gap = (-10 * top.percept.payoff - 0.2F) / stride;
  float steps = 0;
  float sum = 0;
  for (Outcome outcome = Outcome::running; outcome == Outcome::running && steps < 99; ++steps) {
    top.world->teach(top.action);
    outcome = top.step(top.action);
    sum += top.feedback.reward;
  }
  EXPECT_GT(steps, 1);
  EXPECT_NEAR(sum, first_gap - steps, 1e-4);
}

TEST(Trunk, RefusesATargetOutOfReach) {
  EXPECT_THROW(Pairing(job_of("trunk", "random", {}, {{"targets", Rows{{6, 0}}}})), ParameterError);
}

TEST(Pincer, EachSuccessorIsWhereThatMoveLeads) {
  for (const std::size_t move : {0, 37, 90, 127}) {
    BenchTop top(job_of("pincer", "samuel"));
    top.begin();
    const auto first = top.percept.successors.begin() + static_cast<std::ptrdiff_t>(10 * move);
    const std::vector<float> foreseen(first, first + 10);
    top.step(top.pairing.offer.moves[move]);
    EXPECT_THAT(top.percept.terms, near(foreseen, 1e-4F));
  }
}

TEST(Pincer, HoldsHalfOfThePairsBack) {
  BenchTop top(job_of("pincer", "alvis", {{"practice", 32.0}}, {{"new_pairs_after", 200.0}}));
  top.begin();
  std::set<float> posed;
  for (int trained = 0; trained < 208; ++trained) {
    top.world->begin_episode(true, static_cast<float>(trained), top.random);
    top.world->observe(top.percept);
    posed.insert(top.percept.goal);
    if (trained >= 199) {
      EXPECT_EQ(posed.size(), 8 + trained - 199);
    }
  }
}

}  // namespace
}  // namespace metahill::testing
