#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string small = "seeds: 20\nepisodes: 30\nenvironments: [trunk, landmark]\n";

TEST(Run, EpisodesDoNotDependOnThreads) {
  const Sandbox box;
  for (const std::string threads : {"1", "2", "7"}) {
    box.output({"run", source_path("studies/classics.yaml"), "--set", "episodes=40", "--threads", threads,
                "--out", threads, "--no-report"});
  }
  EXPECT_EQ(std::ranges::count(box.table("episodes", "1"), '\n'), 1 + 16 * 50 * 40);
  EXPECT_TRUE(box.table("episodes", "1") == box.table("episodes", "2"));
  EXPECT_TRUE(box.table("episodes", "1") == box.table("episodes", "7"));
}

TEST(Run, ACellIgnoresOtherLearnersMoreSeedsAndEvaluation) {
  const Sandbox box;
  box.run(small + "learners: [hebb]", "alone");
  box.run(small + "learners: [samuel, hebb]\nevaluation: {every: 7, learns: true}", "among",
          {"--set", "seeds=33"});
  for (const char* table : {"episodes", "weights"}) {
    nlohmann::json kept = nlohmann::json::array();
    for (const auto& row : box.rows(table, "among")) {
      if (row["learner"] == "hebb" && row["seed"] <= 20) kept.push_back(row);
    }
    EXPECT_FALSE(kept.empty());
    EXPECT_TRUE(kept == box.rows(table, "alone")) << table;
  }
}

TEST(Run, BadInputAndDryRunsWriteNothing) {
  const Sandbox box;
  EXPECT_EQ(box.run(small + "learners: [heb]").status, 2);
  EXPECT_THAT(box.run(small + "learners: [hebb]", "out", {"--dry-run"}).out,
              AllOf(HasSubstr("hebb on trunk: 20 runs"), HasSubstr("40 runs in all")));
  EXPECT_FALSE(exists(box.path("out")));
}

TEST(Run, ClaimsSetTheExitStatus) {
  const Sandbox box;
  const auto status = [&](const std::string& line) {
    return box
        .run(small + "learners: [oracle, random]\nexpect: [{environment: trunk, learner: oracle, " + line +
             "}]")
        .status;
  };
  EXPECT_EQ(status("below: random"), 0);
  EXPECT_EQ(status("above: random"), 1);
  EXPECT_EQ(status("at_most: 1"), 1);
  EXPECT_EQ(status("at_most: 1, known_miss: true"), 0);
  EXPECT_EQ(status("relative_to: random, at_most: 0.1"), 0);
  EXPECT_EQ(status("metric: stpes, at_most: 1"), 2);
}

TEST(Run, SaysWhatAReaderMustKnow) {
  const Sandbox box;
  const Finished finished = box.run(
      "seeds: 3\nepisodes: 20\nenvironments: [{type: pincer, max_steps: 5}, landmark]\n"
      "learners: [hebb, {type: random, only: pincer}, {type: perceptron, noise: {tune: [0.1, 50]}}]");
  EXPECT_THAT(finished.out, AllOf(HasSubstr("not applicable"), HasSubstr("Untuned"),
                                  HasSubstr("rest on the time-out"), HasSubstr("fewer than five runs"),
                                  HasSubstr("Tuning kept the defaults"), HasSubstr("budgets are unequal")));
}

TEST(Run, NamesStayTextEverywhere) {
  const Sandbox box;
  box.write("s.yaml",
            "name: ../../up\nseeds: 2\nepisodes: 3\nenvironments: [landmark]\n"
            "learners: [{type: random, name: \"=1+1,\\\"</script><b>'; DROP TABLE runs; 50% \\\\input{x}\"}, "
            "hebb]");
  box.output({"run", "s.yaml"});
  const std::string out = "results/_._.._up";
  EXPECT_THAT(box.table("runs", out), HasSubstr("\"'=1+1,\"\"</script>"));
  EXPECT_THAT(box.output({"export", out, "--format", "latex"}),
              HasSubstr("50\\% \\textbackslash{}input\\{x\\}"));
  EXPECT_THAT(box.read(out + "/report.html"), Not(HasSubstr("</script><b>")));
  box.output({"figure", out, "-o", "f.svg"});
  EXPECT_THAT(box.read("f.svg"), HasSubstr("&lt;/script"));
}

TEST(Run, ASavedStateStartsAnotherStudy) {
  const Sandbox box;
  box.run("{seeds: 20, episodes: 100, environments: landmark, learners: barto-sutton}");
  box.output({"save", "out", "-o", "state.json"});
  EXPECT_EQ(box.run("{seeds: 20, episodes: 5, environments: landmark, learners: [barto-sutton, {type: "
                    "barto-sutton, name: b, start_from: state.json}],"
                    " expect: {learner: b, metric: steps, relative_to: barto-sutton, at_most: 0.5}}",
                    "next")
                .status,
            0);
  EXPECT_THAT(
      box.run("{environments: trunk, learners: [{type: barto-sutton, start_from: state.json}]}", "misfit")
          .err,
      HasSubstr("same fields of the same sizes"));
}

TEST(Replay, GivesEachStoredStep) {
  const Sandbox box;
  box.run("{seeds: 3, episodes: 9, environments: landmark, learners: barto-sutton}");
  const std::string steps = box.output({"replay", "out", "--seed", "2", "--episode", "4"});
  EXPECT_EQ(std::ranges::count(steps, '\n') - 1, box.rows("episodes")[9 + 3]["steps"]);
  EXPECT_THAT(steps,
              AllOf(HasSubstr("sense north"), HasSubstr("action x"), HasSubstr("w[x up][north field 1]")));
  EXPECT_THAT(box.output({"replay", "out", "--format", "svg"}), HasSubstr("<circle"));
  EXPECT_EQ(box.metahill({"replay", "out", "--episode", "10"}).status, 2);
  EXPECT_EQ(box.metahill({"replay", "out", "--seed", "4"}).status, 2);
}

TEST(Describe, ShowsWhatIsDeclared) {
  const Sandbox box;
  EXPECT_THAT(box.output({"describe", "alvis"}),
              AllOf(HasSubstr("on landmark 3000"), HasSubstr("body, success")));
  EXPECT_EQ(box.metahill({"describe", "alvs"}).status, 2);
  EXPECT_THAT(nlohmann::json::parse(box.output({"schema"})).dump(), HasSubstr("p_minus"));
  EXPECT_EQ(nlohmann::json::parse(box.output({"list", "--json"}))["environments"][0]["name"], "acrobot");
}

/// The summary's mean of a metric, for each cell in turn.
std::vector<double> means_in(const Sandbox& box, const std::string& metric) {
  std::vector<double> means;
  for (const auto& row : box.rows("summary")) {
    if (row["metric"] == metric) means.push_back(row["mean"]);
  }
  return means;
}

TEST(Run, EndsEarlyOnlyOnceAFrozenCopyIsRightToo) {
  const Sandbox box;
  box.run("{seeds: 20, environments: points, learners: adaline}");
  int early = 0;
  for (const auto& run : box.rows("runs")) {
    if (run["total_steps"] == 200 * 500) continue;
    ++early;
    EXPECT_EQ(run["converged"], 1);
  }
  EXPECT_GT(early, 0);
}

TEST(Run, ACopyIsTestedInTheWorldThatItsRunLastMet) {
  const Sandbox box;
  box.run(
      "{seeds: 4, episodes: 100, evaluation: {every: 100, episodes: 10}, learners: perceptron, environments: "
      "{type: landmark, swap_at: {sweep: [0, 100]}}}");
  const std::vector<double> means = means_in(box, "evaluated_steps");
  EXPECT_EQ(means.at(0), means.at(1));
}

TEST(Run, ABudgetOfStepsThatEndsWithAnEpisodeIsMeasuredInItsWorld) {
  const Sandbox box;
  box.run(
      "{seeds: 3, learners: adaptive-controller, environments: [{type: plant, episodes: 20}, {type: plant, "
      "name: by-steps, steps: 1000}]}");
  const std::vector<double> means = means_in(box, "parameter_error");
  EXPECT_EQ(means.at(0), means.at(1));
}

TEST(Run, EvaluationsAreNotTakenForTraining) {
  const Sandbox box;
  box.run(
      "{seeds: 2, episodes: 2, evaluation: {every: 1, episodes: 0}, environments: points, learners: random}");
  EXPECT_THAT(box.table("evaluations"),
              ::testing::AllOf(HasSubstr("train_accuracy"), Not(HasSubstr("mistakes"))));
  EXPECT_THAT(
      box.run("{seeds: 8, episodes: 5, evaluation: {every: 5, episodes: 6}, learners: {type: samuel, depth: "
              "2, "
              "learns: false}, environments: {type: checkers, opponent: random, test_opponent: material}}",
              "games")
          .out,
      ::testing::AllOf(HasSubstr("but is evaluated against"), Not(HasSubstr("worse frozen"))));
}

TEST(Run, ACopyFromWithinAnEpisodeMeetsThatEpisodesWorld) {
  const Sandbox box;
  box.run(
      "{seeds: 1, steps: 1045, evaluation: {every_steps: 1045, episodes: 0}, environments: plant, learners: "
      "adaptive-controller}");
  EXPECT_EQ(box.rows("evaluations").back()["parameter_error"], box.rows("runs")[0]["parameter_error"]);
}

TEST(Run, ARunThatEndsEarlyIsEvaluatedOnceAtItsEnd) {
  const Sandbox box;
  box.run(
      "{seeds: 1, steps: 100000, evaluation: {every_steps: 500}, environments: points, learners: "
      "perceptron}");
  const int steps = box.rows("runs")[0]["total_steps"];
  EXPECT_LT(steps, 100'000);
  EXPECT_EQ(box.rows("evaluations").size(), 1 + steps / 500);
}

}  // namespace
}  // namespace metahill::testing
