// Whole studies of invented tables. The figures that these print are those of docs/statistics.md.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "metahill/api/random.hpp"
#include "metahill/runner/run_study.hpp"
#include "metahill/stats/curves.hpp"
#include "metahill/stats/verdicts.hpp"
#include "metahill/study/load.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

/// 150 rows of 20 normal features and two classes, whose means lie `distance` apart.
std::string invented_table(double distance, Random& random) {
  constexpr int features = 20;
  std::string text;
  for (int feature = 0; feature < features; ++feature) text += fmt::format("x{},", feature);
  text += "y\n";
  for (int row = 0; row < 150; ++row) {
    const bool second = random.uniform() < 0.5;
    for (int feature = 0; feature < features; ++feature)
      text += fmt::format("{:.3f},", random.normal() + (second && feature == 0 ? distance : 0));
    text += second ? "b\n" : "a\n";
  }
  return text;
}

/// In how many tables each thing happened.
struct Outcomes {
  int significant = 0, claimed = 0, half_in_mean = 0, half_in_balanced = 0, half_in_curve = 0;
  int training_covered = 0;  ///< the training curve's last point covers its mean over all the tables
};

int holds(const Estimate& estimate, double value = 0.5) {
  return estimate.low <= value && value <= estimate.high ? 1 : 0;
}

Outcomes studied(const std::string& split, double distance, int tables) {
  Outcomes seen;
  Random random(1);
  std::vector<Estimate> training_errors;
  for (int table = 0; table < tables; ++table) {
    const Sandbox box;
    box.write("t.csv", invented_table(distance, random));
    box.write("test.csv", invented_table(distance, random));
    const std::filesystem::path study = box.write(
        "study.yaml",
        fmt::format("{{seed: {}, episodes: 3, environments: {{type: table, file: t.csv, label: y, {}}}, "
                    "evaluation: {{every: 3, episodes: 0}}, learners: [perceptron, random], "
                    "expect: {{learner: perceptron, after: 3, above: random}}}}",
                    table, split));
    run_study(load_study(study), box.path("out"), {.threads = 1});
    const Results results(box.path("out"));
    const Analysis analysis(results);
    const std::vector<Curve> curves = curves_of(results, analysis.plan.cells[0].job, 10);
    seen.significant += analysis.comparisons(0, "test_accuracy").at(0).established() ? 1 : 0;
    seen.claimed += judge(analysis).at(0).holds ? 1 : 0;
    seen.half_in_mean += holds(analysis.mean(0, "test_accuracy"));
    seen.half_in_balanced += holds(analysis.mean(0, "balanced_accuracy"));
    seen.half_in_curve += holds(std::ranges::find(curves, "test_accuracy", &Curve::name)->points.back());
    training_errors.push_back(curves.front().points.back());
  }
  double mean_error = 0;
  for (const Estimate& error : training_errors) mean_error += error.value / tables;
  for (const Estimate& error : training_errors) seen.training_covered += holds(error, mean_error);
  fmt::print(
      "{}, distance {}, of {} tables: {} significant, {} claimed; 50% is in {} means, {} balanced, {} "
      "curves; {} training curves covered\n",
      split, distance, tables, seen.significant, seen.claimed, seen.half_in_mean, seen.half_in_balanced,
      seen.half_in_curve, seen.training_covered);
  return seen;
}

class Tables : public ::testing::TestWithParam<const char*> {};

TEST_P(Tables, OfNoiseShowNothing) {
  const Outcomes seen = studied(GetParam(), 0, 100);
  EXPECT_LE(std::max(seen.significant, seen.claimed), 8);
  EXPECT_GE(std::min({seen.half_in_mean, seen.half_in_balanced, seen.half_in_curve}), 90);
  // With a test file, training figures are those of the one training file.
  if (!std::string_view(GetParam()).starts_with("test_file")) {
    EXPECT_GE(seen.training_covered, 90);
  }
}

TEST_P(Tables, ShowARealEffect) {
  const Outcomes seen = studied(GetParam(), 2, 20);
  EXPECT_GE(std::min(seen.significant, seen.claimed), 18);
}

INSTANTIATE_TEST_SUITE_P(Simulations, Tables,
                         ::testing::Values("test: 0.3", "folds: 10", "test_file: test.csv"));

}  // namespace
}  // namespace metahill::testing
