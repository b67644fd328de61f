#include "metahill/simd/portable.hpp"

#include <cmath>

#include <gtest/gtest.h>

namespace metahill {
namespace {

void expect_like_libm(double (*ours)(double), double (*theirs)(double), double from, double to,
                      double relative) {
  constexpr int points = 5000;
  for (int i = 0; i <= points; ++i) {
    const double x = from + (to - from) * i / points;
    ASSERT_NEAR(ours(x), theirs(x), relative * std::abs(theirs(x))) << x;
  }
}

TEST(Portable, AgreesWithLibm) {
  expect_like_libm(portable::exp, std::exp, -700, 709, 5e-16);
  for (const double to : {1e-310, 3.0, 1e300})
    expect_like_libm(portable::log, std::log, to * 1e-6, to, 7e-16);
  expect_like_libm(portable::erfc, std::erfc, -7, 26, 1e-12);
  EXPECT_NEAR(portable::pow(1000, 1 / 3.0), 10, 1e-14);
}

TEST(Portable, TheEndsOfEachRange) {
  EXPECT_EQ(portable::exp(0), 1);
  EXPECT_EQ(portable::exp(-HUGE_VAL), 0);
  EXPECT_EQ(portable::exp(710), HUGE_VAL);
  EXPECT_EQ(portable::log(1), 0);
  EXPECT_EQ(portable::log(0), -HUGE_VAL);
  EXPECT_EQ(portable::log(HUGE_VAL), HUGE_VAL);
  EXPECT_EQ(portable::erfc(HUGE_VAL), 0);
  EXPECT_EQ(portable::erfc(-HUGE_VAL), 2);
  EXPECT_TRUE(std::isnan(portable::log(-1)));
  for (const auto function : {portable::exp, portable::log, portable::erfc})
    EXPECT_TRUE(std::isnan(function(NAN)));
}

}  // namespace
}  // namespace metahill
