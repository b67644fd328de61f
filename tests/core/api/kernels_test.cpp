#include "metahill/simd/kernels.hpp"

#include <limits>
#include <vector>

#include <gtest/gtest.h>

namespace metahill {
namespace {

/// Checks every width against the reference over a range. The lane under test has NaN and huge mates.
template <class Kernel, class Reference>
void expect_like(Kernel kernel, Reference reference, double from, double to, double tolerance) {
  constexpr int points = 2000;
  for (int i = 0; i <= points; ++i) {
    const auto x = static_cast<float>(from + (to - from) * i / points);
    const int lane = i % lane_count<Pack>;
    Pack mixed = i % 2 == 0 ? std::numeric_limits<float>::quiet_NaN() : 1e30F;
    set_lane(mixed, lane, x);
    ASSERT_NEAR(kernel(x), reference(double{x}), tolerance) << x;
    ASSERT_NEAR(in_lane(kernel(mixed), lane), reference(double{x}), tolerance) << x;
    ASSERT_EQ(in_lane(kernel(mixed), lane), in_lane(kernel(Pack(x)), 0)) << x;
    Wide wide = in_lane(mixed, lane + 1 - 2 * (lane % 2));
    set_lane(wide, i % lane_count<Wide>, x);
    ASSERT_EQ(in_lane(kernel(wide), i % lane_count<Wide>), in_lane(kernel(Pack(x)), 0)) << x;
  }
}

TEST(Kernels, SineAndCosine) {
  expect_like([](auto x) { return sin_cos(x).sin; }, [](double x) { return std::sin(x); }, -200, 200, 1e-6);
  expect_like([](auto x) { return sin_cos(x).cos; }, [](double x) { return std::cos(x); }, -200, 200, 1e-6);
}

TEST(Kernels, Logarithm) {
  const auto kernel = [](auto x) { return logarithm(x); };
  expect_like(
      kernel, [](double x) { return std::log(x); }, 1e-7, 1, 2e-6);
  expect_like(
      kernel, [](double x) { return std::log(x); }, 1, 1000, 1e-6);
}

TEST(Kernels, TheRoughOnesAreWithinTheirBounds) {
  expect_like([](auto t) { return rough_sin_cos_pi(t).sin; },
              [](double t) { return std::sin(std::numbers::pi * t); }, -1, 1, 5e-5);
  expect_like([](auto t) { return rough_sin_cos_pi(t).cos; },
              [](double t) { return std::cos(std::numbers::pi * t); }, -1, 1, 5e-5);
  expect_like([](auto x) { return rough_log2<21>(x); }, [](double x) { return std::log2(x) - 21; }, 1, 0x1p21,
              1.2e-4);
}

TEST(Kernels, LogisticAndItsSlope) {
  const auto exact = [](double a) { return 1 / (1 + std::exp(-a)); };
  expect_like([](auto a) { return logistic(a); }, exact, -40, 40, 1e-5);
  expect_like([](auto a) { return through_logistic(decltype(a)(1.F), a); },
              [&](double a) { return exact(a) * (1 - exact(a)); }, -40, 40, 1e-4);
}

TEST(Kernels, RoundingClippingAndSelecting) {
  expect_like([](auto x) { return floor(x); }, [](double x) { return std::floor(x); }, -5, 5, 0);
  expect_like([](auto x) { return nearest(x); }, [](double x) { return std::nearbyint(x); }, -5, 5, 0);
  expect_like([](auto x) { return clip(x, -1.F, 2.F); }, [](double x) { return std::clamp(x, -1., 2.); }, -5,
              5, 0);
  expect_like([](auto x) { return select(x < 0.F, -x, x); }, [](double x) { return std::abs(x); }, -5, 5, 0);
  expect_like([](auto x) { return exp(x); }, [](double x) { return std::exp(x); }, -5, 2, 2e-6);
  expect_like([](auto x) { return length(x, x + 1.F); }, [](double x) { return std::hypot(x, x + 1); }, -2, 2,
              1e-6);
}

TEST(Kernels, RootsAndQuotientsAreRoundedCorrectly) {
  expect_like([](auto x) { return sqrt(x); }, [](double x) { return static_cast<float>(std::sqrt(x)); }, 0, 9,
              0);
  expect_like([](auto x) { return 3.F / x; }, [](double x) { return static_cast<float>(3 / x); }, 1, 9, 0);
}

TEST(Kernels, DotOfAnyLength) {
  for (const int size : {0, 3, 16, 37}) {
    std::vector<float> a(size);
    for (int i = 0; i < size; ++i) a[i] = static_cast<float>(i + 1);
    const std::vector<Pack> packs(a.begin(), a.end());
    const int sum_of_squares = size * (size + 1) * (2 * size + 1) / 6;
    EXPECT_EQ(dot(a, a), sum_of_squares);
    EXPECT_EQ(in_lane(dot(packs, packs), 1), sum_of_squares);
  }
}

TEST(Kernels, MasksNameTheirLanes) {
  std::vector<int> lanes;
  for_each_lane(only_lane<Pack>(3) || only_lane<Pack>(1), [&](int lane) { lanes.push_back(lane); });
  EXPECT_EQ(lanes, (std::vector{1, 3}));
  EXPECT_FALSE(any(only_lane<Pack>(3) && !only_lane<Pack>(3)));
  for (int lane = 0; lane < lane_count<Wide>; ++lane) {
    EXPECT_EQ(lane_bits(only_lane<Wide>(lane)), 1U << lane);
    EXPECT_TRUE(any(only_lane<Wide>(lane)));
  }
}

}  // namespace
}  // namespace metahill
