#include "metahill/api/random.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace metahill {
namespace {

TEST(RandomStream, StepsAsWorkedByHand) {
  Random random;
  random.set_state(0, {1, 2, 3, 4});
  EXPECT_EQ(random.bits(), 5);
  EXPECT_EQ(random.state(0), (Random::State{7, 0, 1026, 6 << 11}));
}

template <class R>
void expect_last_lane_like_a_single_run() {
  constexpr int last = lane_count<R> - 1;
  BasicRandom<R> lanes;
  lanes.reseed(last, 99);
  Random single(99);
  for (int draw = 0; draw < 20; ++draw) {
    lanes.uniform(only_lane<R>(last - 1));  // a mate's masked draw must not advance it
    EXPECT_EQ(in_lane(lanes.uniform(), last), single.uniform());
    EXPECT_EQ(in_lane(lanes.uniform(only_lane<R>(last)), last), single.uniform());
    EXPECT_EQ(in_lane(lanes.normal(), last), single.normal());
  }
}

TEST(RandomStream, ALaneDrawsWhatASingleRunWould) {
  expect_last_lane_like_a_single_run<Pack>();
  expect_last_lane_like_a_single_run<Wide>();
}

TEST(RandomStream, NormalValuesFollowTheirDistributionIntoTheTails) {
  constexpr int draws = 1 << 16;
  constexpr double count = double{draws} * lane_count<Wide>;
  constexpr std::array deviations{-4.F, -3.F, -1.F, 0.F, 0.01F, 2.F};
  BasicRandom<Wide> random(3);
  std::array<std::vector<float>, 2> samples;
  for (int i = 0; i < draws; ++i) {
    const std::array<Wide, 2> pair = random.normal_pair(0.5F);
    for (const int k : {0, 1})
      samples[k].insert(samples[k].end(), floats(&pair[k]), floats(&pair[k]) + lane_count<Wide>);
  }
  for (const float z : deviations) {
    const double p = std::erfc(-z / std::numbers::sqrt2) / 2;
    for (const std::vector<float>& sample : samples) {
      const auto below = std::count_if(sample.begin(), sample.end(), [&](float x) { return x < 0.5F * z; });
      EXPECT_NEAR(static_cast<double>(below) / count, p, 4 * std::sqrt(p * (1 - p) / count)) << z;
    }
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
