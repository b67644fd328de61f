// The figures that these print are those of docs/statistics.md.
#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "metahill/api/random.hpp"
#include "metahill/stats/comparison.hpp"

namespace metahill::testing {
namespace {

constexpr int studies = 4000;

/// Each has mean 1.
struct Law {
  const char* name;
  double (*draw)(Random&);
};

double unit_exponential(Random& random) { return -std::log(1.0 - random.uniform()); }

const Law normal{"normal", [](Random& random) { return 1 + 0.5 * random.normal(); }};
const Law exponential{"exponential", unit_exponential};
const Law lognormal{"lognormal", [](Random& random) { return std::exp(random.normal() - 0.5); }};
const Law stuck{"a tenth stuck", [](Random& random) {
                  const double level = random.uniform() < 0.1 ? 7.75 : 0.25;
                  return level * (1 + 0.2 * random.normal());
                }};
const Law squared{"Weibull(0.5)", [](Random& random) { return std::pow(unit_exponential(random), 2) / 2; }};
const Law mirrored{"mirrored exponential", [](Random& random) { return 2 - unit_exponential(random); }};

Sample drawn(const Law& law, int runs, Random& random, double shift = 0) {
  Sample sample;
  for (int seed = 1; seed <= runs; ++seed) sample.add(seed, law.draw(random) + shift);
  return sample;
}

/// Half of each run's variance is its group's.
Sample drawn_in_groups(const Law& law, int runs, int groups, Random& random) {
  const Sample shared = drawn(law, groups, random);
  Sample sample{{.groups = groups}};
  for (int seed = 1; seed <= runs; ++seed)
    sample.add(seed, (shared.values[(seed - 1) % groups] + law.draw(random)) / 2);
  return sample;
}

bool covers(const Estimate& estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high;
}

bool differ(const Sample& a, const Sample& b) { return difference_of(a, b).p() < significance_level; }

template <class Happens>
double percent_of_studies(const std::string& what, Happens happens) {
  Random random(1);
  int count = 0;
  for (int study = 0; study < studies; ++study) count += happens(random) ? 1 : 0;
  fmt::print("{}: {:.1f}%\n", what, 100.0 * count / studies);
  return 100.0 * count / studies;
}

TEST(Simulations, IntervalsCoverTheMean) {
  for (const auto& [law, with_few] : {std::pair{normal, 94}, {exponential, 91}, {lognormal, 87}}) {
    for (const int runs : {5, 10, 50}) {
      const Law own = law;
      const double covered =
          percent_of_studies(fmt::format("{}, {} runs, covered", law.name, runs),
                             [&](Random& random) { return covers(mean_of(drawn(own, runs, random)), 1); });
      EXPECT_GE(covered, runs == 50 ? 94 : with_few);
      EXPECT_LE(covered, 98);
    }
  }
}

TEST(Simulations, EqualMeansOfUnlikeShapesAreSeldomToldApart) {
  const std::array laws{normal, exponential, lognormal, stuck, squared, mirrored};
  for (std::size_t a = 0; a < laws.size(); ++a) {
    for (std::size_t b = a; b < laws.size(); ++b) {
      const auto errs = [&](Random& random) {
        const Sample first = drawn(laws[a], 50, random);
        return differ(first, drawn(laws[b], 50, random));
      };
      EXPECT_LE(percent_of_studies(fmt::format("{} against {}, false", laws[a].name, laws[b].name), errs), 8);
    }
  }
}

TEST(Simulations, GroupsAreAllowedFor) {
  for (const Law& law : {normal, exponential, lognormal}) {
    const auto covered = [&](Random& random) {
      return covers(mean_of(drawn_in_groups(law, 50, 8, random)), 1);
    };
    const auto errs = [&](Random& random) {
      const Sample first = drawn_in_groups(law, 50, 8, random);
      return differ(first, drawn(law, 50, random));
    };
    EXPECT_GE(percent_of_studies(fmt::format("{} in 8 groups, covered", law.name), covered), 90);
    EXPECT_LE(percent_of_studies(fmt::format("{} in 8 groups, false", law.name), errs), 8);
  }
  const auto covered_if_ignored = [](Random& random) {
    Sample sample = drawn_in_groups(normal, 50, 8, random);
    sample.design = {};
    return covers(mean_of(sample), 1);
  };
  EXPECT_LE(percent_of_studies("normal in 8 groups that are ignored, covered", covered_if_ignored), 75);
}

TEST(Simulations, MediansAndRatiosAreCovered) {
  const auto median_covered = [](Random& random) {
    return covers(median_of(drawn(exponential, 50, random)), std::log(2));
  };
  const auto ratio_covered = [](Random& random) {
    const Sample above = drawn(exponential, 20, random, 1);
    return covers(ratio_of(above, drawn(normal, 20, random)), 2);
  };
  EXPECT_GE(percent_of_studies("median, covered", median_covered), 94);
  EXPECT_GE(percent_of_studies("ratio, covered", ratio_covered), 94);
}

TEST(Simulations, TheDetectableSizeAndTheSeedsNeededGiveTheirPower) {
  // Two normal laws with a deviation of 0.5 each, and a difference of 0.15 seen in 20 runs.
  const Inference seen{.value = 0.15, .count = 20, .variance = 0.5 / 20, .freedom = 19};
  const auto power = [](int runs, double size) {
    return percent_of_studies(fmt::format("{:.2f} in {} runs, found", size, runs), [&](Random& random) {
      const Sample first = drawn(normal, runs, random, size);
      return differ(first, drawn(normal, runs, random));
    });
  };
  EXPECT_NEAR(power(20, seen.detectable(significance_level)), 80, 5);
  EXPECT_NEAR(power(seen.runs_needed(significance_level).value_or(0), seen.value), 80, 5);
}

}  // namespace
}  // namespace metahill::testing
