#include <cmath>

#include <boost/math/distributions/students_t.hpp>
#include <gmock/gmock.h>

#include "metahill/api/random.hpp"
#include "metahill/stats/intervals.hpp"
#include "metahill/stats/significance.hpp"
#include "metahill/stats/survival.hpp"

namespace metahill::testing {
namespace {

using Values = std::vector<double>;

TEST(Statistics, MeetTheCheckValues) {
  EXPECT_EQ(interquartile_mean({0, 1, 2, 10, 20, 100}), 8.25);
  EXPECT_DOUBLE_EQ(probability_above(Values{1, 2, 3}, {2, 2, 4}), 1.0 / 3);
  EXPECT_THAT(holm(Values{0.01, 0.04, 0.03}),
              ::testing::Pointwise(::testing::DoubleEq(), Values{0.03, 0.06, 0.06}));
  EXPECT_EQ(sign_flip_p(Values{1, 2, 3, 4, 5}), 0.0625);
  EXPECT_NEAR(wilson(10, 10).low, 0.7225, 1e-4);
  EXPECT_EQ(wilson(10, 10).high, 1);
  Survival survival;
  for (const std::uint32_t time : {10, 20, 100, 100}) survival.add(time, time == 100);
  EXPECT_EQ(survival.restricted_mean(), 57.5);
}

TEST(Statistics, ManyDifferencesGiveTheBinomialTail) {
  Values signs(30, 1);
  std::fill_n(signs.begin(), 10, -1);
  EXPECT_NEAR(sign_flip_p(signs), 0.0987, 0.01);
  const double all_positive = sign_flip_p(Values(50, 1));
  EXPECT_GE(all_positive, 0.999 * std::ldexp(2, -50));
  EXPECT_LT(all_positive, 1e-12);
}

TEST(Statistics, OneRunHasNoInterval) { EXPECT_TRUE(std::isnan(mean_estimate(Values{3}).low)); }

struct Law {
  const char* name;
  double (*draw)(Random&);
  double mean, least_cover, most_cover;
};

void expect_level(const Law& law, std::size_t n, std::size_t simulations) {
  Random random(n);
  ColumnMeans means(simulations);
  Values row(simulations);
  Values squares(simulations);
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t k = 0; k < simulations; ++k) squares[k] += std::pow(row[k] = law.draw(random), 2);
    means.add(row);
  }
  const auto size = static_cast<double>(n);
  const double t = quantile(boost::math::students_t(size - 1), 0.975);
  Values covers;
  Values widths;
  for (const Estimate& estimate : means.estimates()) {
    const double variance = (squares[covers.size()] - size * estimate.value * estimate.value) / (size - 1);
    covers.push_back(estimate.low <= law.mean && law.mean <= estimate.high ? 1 : 0);
    widths.push_back((estimate.high - estimate.low) / (2 * t * std::sqrt(variance / size)));
  }
  std::printf("%s, n = %zu: covers %.1f%%, median width %.2f of Student's\n", law.name, n, 100 * mean(covers),
              median(widths));
  EXPECT_GE(mean(covers), law.least_cover);
  EXPECT_LE(mean(covers), law.most_cover);
  EXPECT_LE(median(widths), 2);
}

TEST(Intervals, HoldTheirLevel) {
  const std::array laws{
      Law{"normal", [](Random& random) -> double { return random.normal(); }, 0, 0.94, 0.965},
      Law{"exponential", [](Random& random) { return -std::log(1.0 - random.uniform()); }, 1, 0.91, 1},
      Law{"lognormal", [](Random& random) { return std::exp(double{random.normal()}); }, std::exp(0.5), 0.87,
          1}};
  for (const Law& law : laws) {
    for (const std::size_t n : {5, 10, 50}) expect_level(law, n, 10'000);
  }
  expect_level(laws[1], 1200, 2000);
}

}  // namespace
}  // namespace metahill::testing
