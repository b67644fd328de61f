#include "support/bench_top.hpp"
#include "support/near.hpp"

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

TEST(Trunk, RefusesATargetOutOfReach) {
  EXPECT_THROW(Pairing(job_of("trunk", "random", {}, {{"targets", Rows{{6, 0}}}})), ParameterError);
}

}  // namespace
}  // namespace metahill::testing
