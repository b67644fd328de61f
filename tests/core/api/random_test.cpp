#include "metahill/api/random.hpp"

#include <gtest/gtest.h>

namespace metahill {
namespace {

TEST(RandomStream, StepsAsWorkedByHand) {
  Random random;
  random.set_state(0, {1, 2, 3, 4});
  EXPECT_EQ(random.bits(), 5);
  EXPECT_EQ(random.state(0), (Random::State{7, 0, 1026, 6 << 11}));
}

TEST(RandomStream, ALaneDrawsWhatASingleRunWould) {
  BasicRandom<Pack> lanes;
  lanes.reseed(2, 99);
  Random single(99);
  for (int draw = 0; draw < 20; ++draw) {
    lanes.uniform(only_lane<Pack>(1));  // a mate's masked draw must not advance it
    EXPECT_EQ(in_lane(lanes.uniform(), 2), single.uniform());
  }
}

TEST(RandomStream, NormalPairsAreStandardAndUncorrelated) {
  Random random(7);
  constexpr int count = 50'000;
  double mean = 0;
  double variance = 0;
  double covariance = 0;
  double tail = 0;
  for (int i = 0; i < count; ++i) {
    const auto [a, b] = random.normal_pair();
    mean += a / count;
    variance += b * b / count;
    covariance += a * b / count;
    tail += indicator(a > 1.96F) / count;
  }
  EXPECT_NEAR(mean, 0, 0.02);
  EXPECT_NEAR(variance, 1, 0.03);
  EXPECT_NEAR(covariance, 0, 0.02);
  EXPECT_NEAR(tail, 0.025, 0.003);
}

}  // namespace
}  // namespace metahill
