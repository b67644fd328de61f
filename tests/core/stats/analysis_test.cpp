#include <fmt/format.h>
#include <gmock/gmock.h>

#include "metahill/api/random.hpp"
#include "metahill/stats/curves.hpp"
#include "metahill/stats/verdicts.hpp"
#include "tests/support/scripted_study.hpp"

namespace metahill::testing {
namespace {

using ::testing::ElementsAre;

constexpr const char* three_learners =
    "learners: [{type: random, name: a}, {type: random, name: b}, {type: random, name: c}]";

std::vector<Verdict> verdicts_on(const ScriptedStudy& study) { return judge(study.analysis); }

std::vector<std::string> figures_of(const Curve& curve) {
  std::vector<std::string> figures;
  for (const Estimate& point : curve.points)
    figures.push_back(fmt::format("{} of {}", point.value, point.count));
  return figures;
}

TEST(Claims, AnOrderingHasTheRankingsVerdict) {
  // a - b has p = 0.03: enough alone, but not as one of three comparisons.
  const auto script = [](int cell, int seed) {
    constexpr std::array<std::array<int, 5>, 3> steps{
        {{10, 10, 10, 10, 10}, {11, 12, 15, 18, 19}, {1, 30, 10, 5, 20}}};
    return run_taking({steps.at(cell).at(seed - 1)});
  };
  const ScriptedStudy study(fmt::format("{{seeds: 5, episodes: 1, environments: landmark, {}, expect: ["
                                        "{{learner: b, metric: steps, above: a}}, "
                                        "{{learner: b, metric: steps, episodes: [1, 1], above: a}}]}}",
                                        three_learners),
                            script);
  const Comparison ranked = study.analysis.comparisons(0, "steps").front();
  const std::vector<Verdict> verdicts = verdicts_on(study);
  EXPECT_LT(ranked.p, 0.05);
  EXPECT_FALSE(ranked.established());
  EXPECT_FALSE(verdicts[0].holds);
  EXPECT_EQ(verdicts[0].figure(), rounded(ranked.reversed()));
  EXPECT_TRUE(verdicts[1].holds);
}

TEST(Claims, ABoundMustBeMetByTheInterval) {
  const auto verdict = [](const char* bound, int seeds = 10) {
    const ScriptedStudy study(
        fmt::format("{{seeds: {}, episodes: 1, environments: landmark, learners: random, expect: {{{}}}}}",
                    seeds, bound),
        [](int, int seed) { return run_taking({seed}); });
    const Verdict one = verdicts_on(study).front();
    return one.word() + " " + one.figure();
  };
  EXPECT_EQ(verdict("at_least: 3"), "holds 5.50 [3.33, 7.67]");
  EXPECT_EQ(verdict("at_least: 5"),
            "FAILS 5.50 [3.33, 7.67] (the figure meets the bound, but its interval does not)");
  EXPECT_EQ(verdict("at_most: 5"), "FAILS 5.50 [3.33, 7.67]");
  EXPECT_EQ(verdict("of: median, at_most: 9"), "holds 5.50 [2.00, 9.00]");
  EXPECT_THAT(verdict("of: median, at_most: 6"), ::testing::StartsWith("FAILS"));
  EXPECT_EQ(verdict("of: max, at_most: 10"), "holds 10.0");
  EXPECT_THAT(verdict("at_most: 5", 1), ::testing::HasSubstr("add seeds"));
}

TEST(Claims, AfterCountsStepsWhereTheyAreTheBudget) {
  const ScriptedStudy study(
      "{seeds: 2, steps: 25, evaluation: {every_steps: 10}, environments: landmark, learners: random, "
      "expect: {metric: steps, after: 20, at_most: 7}}",
      [](int, int) {
        metahill::Run run = run_taking({25});
        run.checkpoints = {{0, {9}, 0}, {0, {8}, 10}, {0, {7}, 20}, {1, {6}, 25}};
        return run;
      });
  const Verdict verdict = verdicts_on(study).front();
  EXPECT_EQ(verdict.test, "steps of random on landmark after 20 steps is at most 7");
  EXPECT_EQ(verdict.measured.value, 7);
  const Curve curve = curves_of(study.results, study.analysis.plan.cells[0].job, 5).at(1);
  EXPECT_TRUE(curve.evaluation && curve.in_steps);
  EXPECT_EQ(curve.bins.back().last, 25);
  EXPECT_THAT(figures_of(curve), ElementsAre("9 of 2", "8 of 2", "7 of 2", "6 of 2"));
}

TEST(Curves, RunAgainstStepsAndSkipWhatWasNotLogged) {
  Plan plan = parse_study("{seeds: 2, steps: 40, environments: landmark, learners: random}");
  plan.cells[0].job.series = {"loss"};
  const ScriptedStudy study(plan, [](int, int seed) {
    metahill::Run run = run_taking(seed == 1 ? std::vector{4, 6, 24} : std::vector{20, 15, 2, 3});
    run.series = seed == 1 ? std::vector<float>{NAN, NAN, 1} : std::vector<float>{NAN, 3, NAN, NAN};
    return run;
  });
  const std::vector<Curve> curves = curves_of(study.results, study.analysis.plan.cells[0].job, 4);
  EXPECT_TRUE(curves[0].in_steps);
  EXPECT_EQ(curves[0].bins[1].first, 11);
  EXPECT_THAT(figures_of(curves[0]), ElementsAre("12.5 of 2", "13 of 2", "13 of 2", "13.25 of 2"));
  EXPECT_THAT(figures_of(curves[1]), ElementsAre("nan of 0", "nan of 0", "nan of 0", "2 of 2"));
  EXPECT_THAT(figures_of(curves_of(study.results, study.analysis.plan.cells[0].job, each_episode)[0]),
              ElementsAre("12 of 2", "10.5 of 2", "13 of 2", "3 of 1"));
}

TEST(Curves, AgainstStepsAreFlatWhereNothingIsLearned) {
  // Episodes take 10 or 390 steps, 200 on average. The one under way at any time would average 380.
  Random random(1);
  const ScriptedStudy study(
      "{seeds: 400, steps: 3000, environments: landmark, learners: random}", [&](int, int) {
        std::vector<int> steps;
        for (int total = 0; (total += steps.emplace_back(random.uniform() < 0.5 ? 10 : 390)) <= 3000;) {
        }
        steps.pop_back();
        return run_taking(steps);
      });
  const std::vector<Curve> curves = curves_of(study.results, study.analysis.plan.cells[0].job, 15);
  for (const Estimate& point : curves[0].points) EXPECT_NEAR(point.value, 200, 30);
}

TEST(Imported, RunsMayBeMoreAndShorter) {
  Plan plan = parse_study("{seeds: 4, episodes: 3, environments: landmark, learners: [random, hebb]}");
  plan.cells[1].job.imported = true;
  const ScriptedStudy study(plan, [](int cell, int seed) -> std::optional<metahill::Run> {
    if (seed > 7) return std::nullopt;
    return run_taking(std::vector(cell == 1 && seed > 2 ? 2 : 3, 100 * cell + seed));
  });
  const Comparison one = study.analysis.comparisons(0, "steps").front();
  EXPECT_FALSE(one.paired);
  EXPECT_TRUE(one.established());
  EXPECT_EQ(one.difference.value, 2.5 - 104);
  EXPECT_THAT(figures_of(curves_of(study.results, study.analysis.plan.cells[1].job, 60)[0]),
              ElementsAre("104 of 7", "104 of 7", "101.5 of 2"));
}

TEST(Overall, IsNotSquashedByAPoorBaseline) {
  const ScriptedStudy study(
      fmt::format("{{seeds: 4, episodes: 1, environments: [landmark, trunk], {}}}", three_learners),
      [](int cell, int seed) {
        if (cell == 0 && seed == 1) return metahill::Run{.status = Status::failed};
        return run_taking({std::array{6, 7, 5000}.at(cell % 3)});
      });
  std::vector<double> scores;
  for (const Overall& one : study.analysis.overall()) scores.push_back(one.score.value);
  EXPECT_THAT(scores, ElementsAre(7.0 / 8, 4.5 / 8, 0.5 / 8));
}

TEST(TestRows, CountEvenWhereEveryRunIsTheSame) {
  Plan plan = parse_study("{seeds: 5, episodes: 1, environments: landmark, learners: [random, hebb]}");
  for (Cell& cell : plan.cells) {
    cell.job.sampling.fixed_test = true;
    cell.job.metrics = {Metric::share("accuracy", "")};
    cell.job.metrics[0].scores = Metric::Scores::rows;
  }
  // Of 100 rows, the first learner gets all right, and the second all but two.
  const ScriptedStudy study(plan, [](int cell, int) {
    metahill::Run run{.metrics = {cell == 0 ? 1 : 0.98}};
    for (std::uint32_t row = 0; row < 100; ++row)
      run.predictions.push_back({row, 0, cell == 1 && row < 2 ? 1 : 0});
    return run;
  });
  EXPECT_NEAR(study.analysis.mean(0, "accuracy").low, 0.963, 1e-3);
  const Comparison one = study.analysis.comparisons(0, "accuracy").front();
  EXPECT_NEAR(one.inference.variance, 0.02 * 0.98 / 100, 1e-12);
  EXPECT_FALSE(one.established());
  EXPECT_FALSE(one.seeds_needed());
}

TEST(Overall, CountsEveryImportedRun) {
  Plan plan =
      parse_study("{seeds: 2, episodes: 1, environments: [landmark, trunk], learners: [random, hebb]}");
  for (Cell& cell : plan.cells) cell.job.imported = cell.learner == 1;
  // Of its four runs, only the first loses.
  const ScriptedStudy study(plan, [](int cell, int seed) {
    return run_taking({cell % 2 == 0 ? 10 : seed == 1 ? 20 : 5});
  });
  const Overall best = study.analysis.overall().front();
  EXPECT_EQ(best.learner, 1);
  EXPECT_EQ(best.score.value, 0.75);
}

TEST(Claims, DoNotHoldOverEpisodesThatARunNeverHad) {
  const auto verdict = [](const std::string& episodes) {
    const ScriptedStudy study(
        "{seeds: 2, steps: 30, environments: landmark, learners: random, expect: {at_most: 20, episodes: " +
            episodes + "}}",
        [](int, int) {
          return run_taking({10, 10, 10});
        });
    return verdicts_on(study).front().word();
  };
  EXPECT_EQ(verdict("[2, 3]"), "holds");
  EXPECT_EQ(verdict("[2, 4]"), "FAILS");
}

TEST(Overall, ALearnerWhoseRunsAllFailLoses) {
  const ScriptedStudy study(
      "{seeds: 2, episodes: 1, environments: [landmark, trunk], learners: [random, hebb]}",
      [](int cell, int) {
        return cell == 3 ? metahill::Run{.status = Status::failed} : run_taking({10 - cell});
      });
  const std::vector<Overall> all = study.analysis.overall();
  ASSERT_EQ(all.size(), 2);
  EXPECT_EQ(all[1].score.value, 0.5);
  EXPECT_EQ(all[1].failed, 2);
}

TEST(SurvivalCurve, FallsWhereEpisodesEndAndKeepsOneThatWasCut) {
  const ScriptedStudy study("{seeds: 1, steps: 1000, environments: landmark, learners: random}",
                            [](int, int) {
                              metahill::Run run = run_taking({100, 103, 106});
                              run.total_steps = 691;
                              return run;
                            });
  const std::vector<Survival::Step> steps = survival_of(study.results, study.analysis.plan.cells[0].job);
  ASSERT_EQ(steps.size(), 3);
  EXPECT_EQ(steps[1].time, 106);
  EXPECT_DOUBLE_EQ(steps[1].share, 0.25);
  EXPECT_EQ(steps[2].time, 691);
}

}  // namespace
}  // namespace metahill::testing
