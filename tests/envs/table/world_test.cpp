#include <set>

#include "metahill/api/random.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/study/load.hpp"
#include "tests/envs/table/read_as.hpp"

namespace metahill::testing {
namespace {

std::vector<metahill::Run> runs_on(const std::string& content, Parameters keys, const std::vector<int>& seeds,
                                   Job& job) {
  const Sandbox box;
  keys.values["file"] = box.write("t", content).string();
  const Pairing pairing({.environment = {"table", keys}, .learner = {"adaline"}, .episodes = 5});
  job = pairing.job;
  return play(pairing, seeds);
}

TEST(TableWorld, RecordsEachAnswerAndScoresEachClassAlike) {
  // The one feature tells nothing, and the first row has no class.
  const std::string content =
      text_of("a,c\n1,", 100, [](int row) { return row < 90 ? "1,fine" : "1,fraud"; });
  Job job;
  for (const metahill::Run& run : runs_on(content, {}, {1, 2}, job)) {
    EXPECT_EQ(run.metrics[job.index_of("test_accuracy")], 0.9);
    EXPECT_EQ(run.metrics[job.index_of("balanced_accuracy")], 0.5);
    EXPECT_EQ(run.predictions.size(), 30);
    for (const Prediction& answer : run.predictions) {
      EXPECT_EQ(job.classes.at(answer.correct), answer.row <= 91 ? "fine" : "fraud");
      EXPECT_EQ(job.classes.at(answer.predicted), "fine");
    }
  }
  EXPECT_DOUBLE_EQ(job.sampling.test_to_training, 3.0 / 7);
}

TEST(TableWorld, AFoldThatLacksAClassHasNoBalancedAccuracy) {
  const std::string content = text_of("a,c", 42, [](int row) { return row < 40 ? "1,fine" : "1,fraud"; });
  Job job;
  std::vector<double> scores;
  for (const metahill::Run& run : runs_on(content, {{{"folds", 4.0}}}, {1, 2, 3, 4}, job))
    scores.push_back(run.metrics[job.index_of("balanced_accuracy")]);
  EXPECT_THAT(scores, ElementsAre(0.5, 0.5, ::testing::IsNan(), ::testing::IsNan()));
}

TEST(TableWorld, TheRowsThatAreReportedOnHaveNoBearingOnTuning) {
  const Sandbox box;
  const auto write_table = [&](const std::set<int>& changed) {
    Random random;
    box.write("t.csv", text_of("a,b,c", 60, [&](int row) {
                const float a = random.normal(), b = random.normal();
                return fmt::format("{},{},{}", changed.contains(row + 1) ? 9 * a : a, b,
                                   row % 2 == 0 ? "x" : "y");
              }));
  };
  const std::string study =
      "{seeds: 3, environments: [{type: table, file: t.csv, folds: 3}],"
      " learners: [{type: adaline, learning_rate: {tune: [0.001, 0.1]}}, perceptron]}";
  write_table({});
  box.run(study, "a");
  std::set<int> tested;
  for (const Cell& cell : load_study(box.path("study.yaml")).cells) {
    for (const metahill::Run& run : play(Pairing(cell.job), {1, 2, 3})) {
      for (const Prediction& answer : run.predictions) tested.insert(static_cast<int>(answer.row));
    }
  }
  EXPECT_EQ(tested.size(), 42);  // the same ones for the learner that is not tuned
  write_table(tested);
  box.run(study, "b");
  EXPECT_EQ(box.table("tuning", "a"), box.table("tuning", "b"));
  EXPECT_NE(box.table("weights", "a"), box.table("weights", "b"));
}

TEST(TableWorld, ATestFileChangesNeitherWeightsNorTuning) {
  const Sandbox box;
  const std::string study =
      "{seeds: 3, environments: [{type: table, label: rock, test: 0, test_file: test.csv, file: " +
      source_path("studies/data/pebbles.csv").string() +
      "}], learners: [{type: perceptron, averaged: {tune: auto}}]}";
  const std::string header = "rock,colour,hardness,density,length_mm\n";
  box.write("test.csv", header + "basalt,dark,6,2.95,38\nsandstone,pink,5,2.3,41\n");
  box.run(study, "a");
  box.write("test.csv", header + "basalt,green,0.6,-29,3800\nmarble,pink,5,2.3,41\n");
  EXPECT_THAT(box.run(study, "b").out, AllOf(HasSubstr("marble"), HasSubstr("did not converge")));
  EXPECT_THAT(box.table("weights", "a"), HasSubstr("granite,colour=pink"));
  EXPECT_EQ(box.table("weights", "a"), box.table("weights", "b"));
  EXPECT_EQ(box.table("tuning", "a"), box.table("tuning", "b"));
  EXPECT_EQ(box.rows("summary", "a")[0]["mean"], 1);
  EXPECT_EQ(box.rows("summary", "b")[0]["mean"], 0);
}

TEST(TableWorld, WordsForMissingValuesNeedBrackets) {
  Job job;
  EXPECT_THAT(
      [&] {
        runs_on("a,c\n1,x\n2,y\n", {{{"missing", Texts{"NA,-999"}}}}, {1}, job);
      },
      ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("as a list")));
}

TEST(TableWorld, ALearnerThatOnlyNamesTheCommonestClassGetsANote) {
  const Sandbox box;
  const auto summary = [&](const char* rare) {
    box.write("t.csv", text_of("a,c", 100, [&](int row) { return row < 90 ? "1,fine" : rare; }));
    box.write("s.yaml", "{seeds: 3, environments: {type: table, file: t.csv}, learners: adaline}");
    return box.output({"run", "s.yaml", "--no-report"});
  };
  EXPECT_THAT(summary("1,fraud"), HasSubstr("adaline (majority_rate 0.900): It is no better"));
  EXPECT_THAT(summary("9,fraud"), ::testing::Not(HasSubstr("no better")));
}

}  // namespace
}  // namespace metahill::testing
