#include <cmath>
#include <numeric>

#include <boost/math/distributions/students_t.hpp>
#include <gmock/gmock.h>

#include "metahill/api/random.hpp"
#include "metahill/stats/comparison.hpp"
#include "metahill/stats/student.hpp"
#include "metahill/stats/survival.hpp"

namespace metahill::testing {
namespace {

using Values = std::vector<double>;

Sample sample_with(const Values& values, const Design& design = {}) {
  Sample sample{design};
  for (std::size_t i = 0; i < values.size(); ++i) sample.add(static_cast<int>(i) + 1, values[i]);
  return sample;
}

Comparison decided(const Sample& a, const Sample& b, const Metric& metric = {}) {
  Comparison one = compare(a, metric, b, metric);
  decide({&one, 1}, 1);
  return one;
}

TEST(Student, AgreesWithBoost) {
  for (const double freedom : {1, 2, 3, 7, 8, 49, 500, 2000}) {
    const boost::math::students_t law(freedom);
    for (const double t : {0.0, 0.01, 0.5, 1.7, 1.75, 2.0, 4.0, 30.0})
      EXPECT_NEAR(student_p(t, freedom) / (2 * cdf(complement(law, t))), 1, 1e-10) << t << ", " << freedom;
    for (const double p : {0.4, 0.05, 1e-7})
      EXPECT_NEAR(student_quantile(p, freedom) / quantile(complement(law, p / 2)), 1, 1e-10);
  }
}

TEST(Statistics, MeetTheCheckValues) {
  EXPECT_DOUBLE_EQ(probability_above(Values{1, 2, 3}, {2, 2, 4}), 1.0 / 3);
  EXPECT_THAT(holm(Values{0.01, 0.04, 0.03}),
              ::testing::Pointwise(::testing::DoubleEq(), Values{0.03, 0.06, 0.06}));
  EXPECT_NEAR(mean_of(sample_with(Values(10, 1)), Metric::share("", "")).low, 0.7225, 1e-4);
  Survival survival;
  for (const std::uint32_t time : {10, 20, 20, 100}) survival.add(time, time == 10);
  EXPECT_DOUBLE_EQ(survival.curve()[1].share, 1.0 / 3);
}

TEST(Inference, IsStudentsWhereThereIsNoSkew) {
  const Comparison one = decided(sample_with({1, 2, 3, 4, 5}), sample_with(Values(5, 0)));
  EXPECT_NEAR(one.difference.low, 1.036757, 1e-6);
  EXPECT_NEAR(one.difference.high, 4.963243, 1e-6);
  EXPECT_NEAR(one.p, 0.0132356, 1e-7);
}

TEST(Inference, IsWelchsForImportedRuns) {
  // The squared errors are 1/2 and 4/3, so there are 3.5 degrees of freedom, which count as 3.
  const Comparison one = decided(sample_with({1, 2, 3, 4, 5}), sample_with({8, 10, 12}, {.imported = true}));
  EXPECT_FALSE(one.paired);
  EXPECT_NEAR(one.difference.high, -7 + 3.182446 * std::sqrt(0.5 + 4.0 / 3), 1e-5);
}

TEST(Inference, IsNadeauAndBengiosForSplits) {
  const Estimate mean = mean_of(sample_with({1, 2, 3, 4, 5}, {.overlap = 0.25}));
  EXPECT_NEAR(mean.high, 3 + 2.776445 * std::sqrt(2.5 * (1.0 / 5 + 0.25)), 1e-5);
}

TEST(Inference, TakesEachGroupAsOneObservation) {
  const Estimate mean = mean_of(sample_with({0, 10, 20, 2, 12, 22}, {.groups = 3}));
  EXPECT_NEAR(mean.high, 11 + 4.302653 * 10 / std::sqrt(3), 1e-5);
  EXPECT_EQ(mean.count, 6);
}

TEST(Inference, GivesTheSameBitsOnEveryMachine) {
  const Comparison one =
      decided(sample_with({3, 1, 4, 1, 5, 9, 2, 65}), sample_with({2, 7, 1, 8, 28, 18, 28, 459}));
  EXPECT_EQ(one.p, 0x1.15370cd65a198p-2) << std::hexfloat << one.p;
  EXPECT_EQ(one.difference.low, -0x1.6d1374dbec273p+8) << std::hexfloat << one.difference.low;
}

TEST(Inference, OneRunHasNoIntervalAndNoVerdict) {
  EXPECT_TRUE(std::isnan(mean_of(sample_with({3})).low));
  const Comparison one = decided(sample_with({3}), sample_with({300}));
  EXPECT_FALSE(one.established());
  EXPECT_FALSE(one.seeds_needed());
}

TEST(Inference, RunsThatAgreeExactlyCountByTheirSigns) {
  const Comparison few = decided(sample_with(Values(3, 2)), sample_with(Values(3, 1)));
  EXPECT_EQ(few.p, 0.25);
  EXPECT_TRUE(std::isnan(few.difference.low));
  EXPECT_EQ(few.seeds_needed(), 6);
  EXPECT_TRUE(decided(sample_with(Values(6, 2)), sample_with(Values(6, 1))).established());
  EXPECT_TRUE(decided(sample_with({0.1, 0.2, 0.7}), sample_with({0.7, 0.1, 0.2})).tie());
}

TEST(Inference, StaysWithinWhatADifferenceCanBe) {
  const Comparison one = decided(sample_with({0.9, 0.1}), sample_with({0.1, 0.2}), Metric::share("", ""));
  EXPECT_EQ(rounded(one), "0.350 [-1.00, 1.00]");
}

TEST(Inference, TheMediansIntervalIsTheSignTests) {
  Values ranks(50);
  std::iota(ranks.begin(), ranks.end(), 1);
  EXPECT_EQ(rounded(median_of(sample_with(ranks))), "25.5 [18.0, 33.0]");
  EXPECT_TRUE(std::isnan(median_of(sample_with({1, 2, 3, 4, 5})).low));
}

TEST(Inference, ARatioHasNoIntervalIfItsDivisorMayBeZero) {
  EXPECT_EQ(rounded(ratio_of(sample_with({2, 4, 6, 8, 10}), sample_with(Values(5, 2)))), "3.00 [1.04, 4.96]");
  EXPECT_EQ(rounded(ratio_of(sample_with({2, 4, 6}), sample_with({-3, 1, 5}))), "4.00");
}

TEST(Verdicts, AgreeWithTheirIntervalsAfterTheAdjustment) {
  Random random(1);
  std::array<int, 2> seen{};
  for (int family = 0; family < 300; ++family) {
    std::vector<Comparison> all;
    for (int i = 0; i < 10; ++i) {
      Values values(4 + family % 20);
      for (double& value : values) value = std::exp(random.normal()) - 0.5 * i;
      all.push_back(compare(sample_with(values), {}, sample_with(Values(values.size(), 0)), {}));
    }
    decide(all, family % 2 == 0 ? 10 : 45);
    for (const Comparison& one : all) {
      ASSERT_EQ(one.established(), one.difference.low > 0 || one.difference.high < 0);
      ASSERT_GE(one.confidence, 0.95);
      ++seen.at(one.established() ? 1 : 0);
    }
  }
  EXPECT_THAT(seen, ::testing::Each(::testing::Gt(300)));
}

TEST(Rounding, KeepsThreeDigits) {
  EXPECT_EQ(rounded(99.99), "100");
  EXPECT_EQ(rounded(-0.012345), "-0.0123");
  EXPECT_EQ(rounded(12345.6), "12346");
  EXPECT_EQ(rounded(2.5e-9), "2.5e-09");
  EXPECT_EQ(rounded(Estimate{6.2101, 6.2098, 6.2112}), "6.210 [6.210, 6.211]");
  EXPECT_EQ(rounded(Comparison{.confidence = 1 - 0.05 / 276, .difference = {1, -1, 3}}),
            "1.00 [-1.00, 3.00] at 99.98%");
}

}  // namespace
}  // namespace metahill::testing
