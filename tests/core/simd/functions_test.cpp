#include "metahill/simd/functions.hpp"

#include "tests/core/simd/every_width.hpp"

namespace metahill::testing {
namespace {

struct Tolerance {
  double absolute = 0, relative = 0;
};

template <class Kernel>
void expect_like(Kernel kernel, double (*reference)(double), double from, double to, Tolerance tolerance) {
  constexpr int points = 2000;
  for (int i = 0; i <= points; ++i) {
    const auto x = static_cast<float>(from + (to - from) * i / points);
    const double exact = reference(x);
    ASSERT_NEAR(kernel(x), exact, tolerance.absolute + tolerance.relative * std::abs(exact)) << x;
    ASSERT_TRUE(same_in_every_width(i, kernel, x)) << x;
  }
}

TEST(Functions, SineAndCosine) {
  expect_like([](auto x) { return sin_cos(x).sin; }, std::sin, -200, 200, {1e-6});
  expect_like([](auto x) { return sin_cos(x).cos; }, std::cos, -200, 200, {1e-6});
  for (const double reach : {7, 3000}) {
    expect_like([](auto x) { return accurate_sin_cos(x).sin; }, std::sin, -reach, reach, {1e-7});
    expect_like([](auto x) { return accurate_sin_cos(x).cos; }, std::cos, -reach, reach, {1e-7});
  }
}

TEST(Functions, Exponential) {
  expect_like([](auto x) { return exp(x); }, std::exp, -86, 88.7, {.relative = 2e-7});
  EXPECT_EQ(exp(0.F), 1);
  EXPECT_EQ(exp(-infinity), 0);
  EXPECT_EQ(exp(88.8F), infinity);
  EXPECT_EQ(exp(infinity), infinity);
  EXPECT_TRUE(std::isnan(exp(nan)));
}

TEST(Functions, Logarithm) {
  for (const double to : {1e-30, 3.0, 1e30})
    expect_like([](auto x) { return logarithm(x); }, std::log, to * 1e-7, to, {.relative = 3e-7});
  EXPECT_EQ(logarithm(0.F), -infinity);
  EXPECT_EQ(logarithm(infinity), infinity);
  EXPECT_TRUE(std::isnan(logarithm(-1.F)));
  EXPECT_TRUE(std::isnan(logarithm(nan)));
}

TEST(Functions, HyperbolicTangent) {
  for (const double reach : {1e-3, 9.0, 1e9})
    expect_like([](auto x) { return tanh(x); }, std::tanh, -reach, reach, {.relative = 4e-7});
  EXPECT_LE(tanh(infinity), 1);
  EXPECT_TRUE(std::isnan(tanh(nan)));
}

TEST(Functions, TheRoughOnesAreWithinTheirBounds) {
  constexpr auto sin_pi = [](double t) { return std::sin(std::numbers::pi * t); };
  constexpr auto cos_pi = [](double t) { return std::cos(std::numbers::pi * t); };
  constexpr auto shifted_log2 = [](double x) { return std::log2(x) - 21; };
  expect_like([](auto t) { return rough_sin_cos_pi(t).sin; }, sin_pi, -1, 1, {5e-5});
  expect_like([](auto t) { return rough_sin_cos_pi(t).cos; }, cos_pi, -1, 1, {5e-5});
  expect_like([](auto x) { return rough_log2<21>(x); }, shifted_log2, 1, 0x1p21, {1.2e-4});
}

TEST(Functions, LogisticAndItsSlope) {
  constexpr auto exact = [](double a) { return 1 / (1 + std::exp(-a)); };
  constexpr auto slope = [](double a) { return 1 / (2 + std::exp(a) + std::exp(-a)); };
  expect_like([](auto a) { return logistic(a); }, exact, -40, 40, {1e-5});
  expect_like([](auto a) { return through_logistic(decltype(a)(1.F), a); }, slope, -40, 40, {1e-4});
}

}  // namespace
}  // namespace metahill::testing
