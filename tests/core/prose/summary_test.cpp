#include <fmt/format.h>
#include <gmock/gmock.h>

#include "metahill/prose/methods.hpp"
#include "metahill/prose/ranking.hpp"
#include "metahill/prose/summary_text.hpp"
#include "tests/support/scripted_study.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Plan plan_of(const std::string& names, const std::string& more = "episodes: 1") {
  std::string learners;
  for (const char name : names) learners += fmt::format("{{type: random, name: {}}},", name);
  return parse_study(fmt::format(
      "{{seeds: 10, environments: {{type: landmark, max_steps: 900}}, learners: [{}], {}}}", learners, more));
}

std::string summary_of(const Plan& plan, const ScriptedStudy::Script& script) {
  return summary_text(ScriptedStudy(plan, script).analysis);
}

TEST(Ranking, CallsATieATie) {
  const ScriptedStudy study(plan_of("abc"),
                            [](int cell, int seed) { return run_taking({cell == 2 ? 50 : seed}); });
  const Ranking ranking(study.analysis, 0);
  EXPECT_EQ(ranking.rows[1].place, 1);
  EXPECT_EQ(ranking.rows[2].place, 3);
  EXPECT_THAT(ranking.sentences,
              ElementsAre("a and b (5.50) tie for first, then c (50.0).", "A tie in every run: a and b.",
                          "Every other tested difference is significant."));
}

TEST(Ranking, SaysWhatWouldSettleADifference) {
  // The differences have a mean of 1.5 and a deviation of 3.03, for which the t-test needs 34 runs.
  EXPECT_THAT(
      summary_of(plan_of("ab"), [](int cell, int seed) { return run_taking({cell == 0 ? seed : 4}); }),
      HasSubstr("Not significant: b against a, a difference of -1.50 [-3.67, 0.666]. This study could detect "
                "about 3.0; to detect this one, a fresh study would need about 34 seeds."));
}

TEST(Ranking, GivesTheCountOfAMeanThatRestsOnFewerRuns) {
  const auto script = [](int, int seed) {
    return seed > 8 ? metahill::Run{.status = Status::failed, .message = "why"} : run_taking({3});
  };
  EXPECT_THAT(summary_of(plan_of("a"), script), AllOf(HasSubstr("3.00 [3.00, 3.00] (8 runs)"),
                                                      HasSubstr("a (2 of 10 runs; seed 9 failed: why")));
}

TEST(Notes, AreSaidOnce) {
  Plan plan = plan_of("abc");
  for (Cell& cell : plan.cells) cell.job.caveats = {"Mind this."};
  plan.cells[0].job.shared = plan.cells[1].job.shared = plan.cells[2].job.shared = "map";
  plan.cells[2].job.groups = 5;
  EXPECT_THAT(
      summary_of(plan, [](int cell, int) { return run_taking({cell + 1}); }),
      ::testing::EndsWith(".\n  - all learners: Mind this.\n"
                          "  - a, b: All runs share one map, so the intervals hold only for that map.\n\n"));
}

TEST(Notes, NameBothWindowsOfTimeOuts) {
  const auto script = [](int, int) {
    metahill::Run run = run_taking({800, 800, 800, 800});
    run.episodes.push_back(Episode::of(900, Outcome::timeout));
    return run;
  };
  EXPECT_THAT(
      summary_of(plan_of("a", "episodes: 5"), script),
      HasSubstr(
          "a (20% of all episodes, 100% of those in late_steps): An episode that timed out counts as 900"));
}

TEST(Notes, SayWhoGetsWorseWithTraining) {
  const auto script = [](int cell, int seed) {
    constexpr std::array last{60, 21, 10};
    return run_taking({90, 20 + seed % 2, 22, 22, last.at(cell) + seed % 3});
  };
  EXPECT_THAT(
      summary_of(plan_of("abc", "episodes: 5"), script),
      HasSubstr("- a (steps 20.5 in trial 2, but 61.0 in the last fifth): It gets worse with training."));
}

TEST(Notes, SayWhoIsMuchWorseFrozen) {
  const auto script = [](int cell, int seed) {
    metahill::Run run = run_taking({10 + cell});
    run.checkpoints = {{0, {200}}, {1, {(cell == 0 ? 500.0 : 12.0) + seed % 2}}};
    return run;
  };
  EXPECT_THAT(
      summary_of(plan_of("ab", "episodes: 1, evaluation: {every: 1}"), script),
      AllOf(HasSubstr("late_steps [95%]   evaluated_steps [95%]"),
            HasSubstr("- a (500 against 10.0): It does much worse frozen than live"),
            HasSubstr("- a (steps 200 after 0 trials, but 500 at the end): Its evaluated copies get worse"),
            Not(HasSubstr("- b"))));
}

TEST(Methods, SayHowLongRunsWereAndWhatTheyShared) {
  Plan plan = plan_of("a", "episodes: 50");
  plan.cells[0].job.groups = 5;
  plan.cells[0].job.shared = "network";
  const ScriptedStudy study(plan, [](int, int seed) { return run_taking(std::vector(2 + seed % 5, 1)); });
  EXPECT_THAT(methods_paragraph(study.analysis),
              AllOf(HasSubstr("up to 50 trials (runs stopped after 2 to 6)"),
                    HasSubstr("share one network count as one observation")));
}

TEST(Ranking, SaysWhyNothingIsTested) {
  EXPECT_THAT(summary_of(plan_of("abc", "episodes: 1, reference: a"),
                         [](int cell, int seed) {
                           return cell == 0 ? std::nullopt : std::optional(run_taking({cell + seed}));
                         }),
              HasSubstr("the reference, a, has no result here"));
}

TEST(Ranking, SaysWhyTheBetterMeanIsNotFirstAndTellsLikeTitlesApart) {
  Plan plan = plan_of("ab");
  for (Entry& learner : plan.learners) learner.title = "Same";
  const auto script = [](int cell, int seed) {
    return cell == 0 && seed == 1 ? metahill::Run{.status = Status::failed}
                                  : run_taking({cell == 0 ? 5 : 50});
  };
  EXPECT_THAT(summary_of(plan, script),
              HasSubstr("b (50.0) comes first, then a (5.00). A learner with failed runs"));
}

TEST(Ranking, SaysThatItsLastColumnIsNotOfTheLateEpisodes) {
  EXPECT_THAT(summary_of(plan_of("a"), [](int, int) { return run_taking({3}); }),
              HasSubstr("lower is better; timeout_rate is over the whole run"));
}

TEST(Ranking, NoIntervalPassesTheTimeLimit) {
  EXPECT_THAT(summary_of(plan_of("a"), [](int, int seed) { return run_taking({seed == 1 ? 800 : 900}); }),
              HasSubstr(", 900]"));
}

TEST(Notes, SayWhoNeverUpdated) {
  Plan plan = plan_of("ab");
  plan.cells[0].job.first_update = 2048;
  EXPECT_THAT(
      summary_of(plan, [](int, int seed) { return run_taking({2044 + seed}); }),
      AllOf(HasSubstr("- a (3 of 10 runs): It first learns after 2,048 steps"), Not(HasSubstr("- b"))));
}

}  // namespace
}  // namespace metahill::testing
