#include <csignal>
#include <thread>

#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

// Nothing that a user has stored is lost, and no command shows what did not happen.
namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

const std::string small_study = "{seeds: 4, episodes: 10, environments: landmark, learners: [hebb]}";
const std::string table_study =
    "{seeds: 2, environments: [{type: table, file: data/t.csv, label: y}], learners: perceptron}";

void lay_out_project(const Sandbox& box, const std::string& folder, int first_x = 1) {
  std::string rows = "x,y\n";
  for (int row = 0; row < 30; ++row)
    rows += std::to_string(row == 0 ? first_x : row * 7 % 31) + (row % 3 == 0 ? ".5,a\n" : ".25,b\n");
  box.write(folder + "/data/t.csv", rows);
  box.write(folder + "/study.yaml", table_study);
}

TEST(Outputs, StatesThatCouldNotBeLoadedAreNotSaved) {
  const Sandbox box;
  box.run(
      "{seeds: 3, episodes: 1, environments: cart-pole, learners: {type: ppo, hidden_layers: 8, "
      "hidden_units: 512}}");
  const Finished all = box.metahill({"save", "out", "-o", "states.json"});
  EXPECT_EQ(all.status, 2);
  EXPECT_THAT(all.err, HasSubstr("save one run, with --seed"));
  EXPECT_FALSE(exists(box.path("states.json")));
}

TEST(Outputs, ReplaceOnlyAFileOfTheirOwnKindThatIsNoInput) {
  const Sandbox box;
  box.run(small_study);
  for (const std::string precious : {"out/results.db", "study.yaml"}) {
    const std::string before = box.read(precious);
    for (std::vector<std::string> command :
         std::vector<std::vector<std::string>>{{"save", "out", "-o"},
                                               {"replay", "out", "--format", "csv", "-o"},
                                               {"ik", "--practice", "64", "--save"}}) {
      command.push_back(precious);
      EXPECT_THAT(box.metahill(command).err, HasSubstr("left alone")) << command[0];
    }
    EXPECT_TRUE(box.read(precious) == before);
  }
  box.output({"save", "out", "-o", "states.json"});
  box.output({"save", "out", "--seed", "2", "-o", "states.json"});
  box.run(small_study, "next", {"--set", "hebb.start_from=states.json"});
  EXPECT_THAT(box.metahill({"save", "next", "-o", "states.json"}).err, HasSubstr("is an input"));
  box.run(small_study, "next");
  EXPECT_THAT(box.metahill({"save", "next", "-o", "states.json"}).err, HasSubstr("is an input"));
  box.output({"report", "out"});
  EXPECT_THAT(box.metahill({"replay", "out", "-o", "out/report.html"}).err, HasSubstr("this study's report"));
  EXPECT_EQ(box.metahill({"save", "out", "-o", "nowhere/states.json"}).status, 2);
}

TEST(SavedStates, AreNeverTestedOnRowsThatTheyHaveLearned) {
  const Sandbox box;
  lay_out_project(box, ".");
  box.run(table_study);
  box.output({"save", "out", "-o", "all.json"});
  box.output({"save", "out", "--seed", "1", "-o", "first.json"});
  const auto continued = [&](const std::string& change) {
    return box.metahill(
        {"run", "study.yaml", "--dry-run", "--set", "perceptron.start_from=all.json", "--set", change});
  };
  for (const char* same_splits : {"seeds=2", "seeds=1", "episodes=3", "table.test=0", "table.label=2"})
    EXPECT_EQ(continued(same_splits).status, 0) << same_splits;
  for (const char* leak : {"seeds=3", "seed=1", "table.test=0.5", "table.split=ordered", "table.folds=2",
                           "perceptron.learning_rate={tune: [0.1, 1]}", "perceptron.start_from=first.json"})
    EXPECT_THAT(continued(leak).err, HasSubstr("has learned rows of this table")) << leak;
  EXPECT_THAT(continued("perceptron.learning_rate={tune: [0.1, 1]}").err, HasSubstr("give fixed values"));
}

TEST(SavedStates, ContinueTheirOwnSeedWhereARunIsMissing) {
  const Sandbox box;
  box.run(small_study);
  SQLite::Database(box.path("out/results.db"), SQLite::OPEN_READWRITE)
      .exec("DELETE FROM runs WHERE seed = 2");
  box.output({"save", "out", "-o", "states.json"});
  box.run(small_study, "next", {"--set", "hebb.start_from=states.json", "--set", "hebb.learns=false"});
  const auto state_of = [&](const char* folder) {
    box.output({"save", folder, "--seed", "3", "-o", "one.json"});
    return nlohmann::json::parse(box.read("one.json"))["runs"];
  };
  EXPECT_EQ(state_of("next"), state_of("out"));
}

TEST(Versions, AnEarlierOneCanBeListedExportedAndReported) {
  const Sandbox box;
  box.run(small_study);
  const std::string first = box.table("episodes");
  EXPECT_THAT(box.run(small_study).err, Not(HasSubstr("out@")));
  EXPECT_THAT(box.run(small_study, "out", {"--set", "hebb.noise=7"}).err,
              AllOf(HasSubstr("hebb on landmark: noise went from"), HasSubstr("out@1")));
  EXPECT_NE(box.table("episodes"), first);
  EXPECT_EQ(box.table("episodes", "out@1"), first);
  EXPECT_THAT(box.output({"versions", "out"}),
              AllOf(HasSubstr("out@2"), HasSubstr("to '7'"), Not(HasSubstr("out@3"))));
  EXPECT_THAT(box.output({"report", "out@1"}), HasSubstr("report@1.html"));
  EXPECT_THAT(box.metahill({"export", "out@3"}).err, HasSubstr("versions 1 to 2"));
  EXPECT_THAT(box.run(small_study, "out", {"--set", "hebb.name=other"}).err,
              AllOf(HasSubstr("hebb on landmark: no longer in the study"), HasSubstr("out@2")));
  box.output({"merge", "merged", "out@1", "--no-report"});
  EXPECT_EQ(box.table("episodes", "merged"), first);
}

TEST(Versions, AnotherFileOfTheSameNameIsAnotherStudy) {
  const Sandbox box;
  box.write("a/study.yaml", "{seeds: 2, episodes: 5, environments: landmark, learners: [hebb, random]}");
  box.write("b/study.yaml", "{seeds: 2, episodes: 5, environments: landmark, learners: [samuel, random]}");
  box.output({"run", "a/study.yaml", "--no-report"});
  EXPECT_THAT(box.metahill({"run", "b/study.yaml"}).err,
              AllOf(HasSubstr("another study"), HasSubstr("a/study.yaml")));
}

TEST(Projects, MoveWholeAndSoDoTheirResultsAlone) {
  const Sandbox box;
  lay_out_project(box, "here");
  box.output({"run", "here/study.yaml", "--out", "here/results", "--no-report"});
  const std::string episode = box.output({"replay", "here/results"});
  copy(box.path("here/results"), box.path("alone"));
  EXPECT_EQ(box.output({"replay", "alone"}), episode);
  rename(box.path("here"), box.path("there"));
  EXPECT_EQ(box.output({"replay", "there/results"}), episode);
  EXPECT_THAT(box.output({"verify", "there/results"}), HasSubstr("2 of 2"));
  box.output({"run", "there/study.yaml", "--out", "there/results", "--no-report"});
  EXPECT_THAT(box.output({"versions", "there/results"}), Not(HasSubstr("@2")));
}

TEST(Projects, AnEditedTableIsNeitherReplayedNorVerifiedAndKeepsItsReport) {
  const Sandbox box;
  lay_out_project(box, ".");
  box.output({"run", "study.yaml", "--out", "out"});
  const std::string page = box.read("out/report.html");
  lay_out_project(box, ".", 2);
  EXPECT_THAT(box.metahill({"replay", "out"}).err, HasSubstr("data file has changed"));
  const Finished verified = box.metahill({"verify", "out"});
  EXPECT_EQ(verified.status, 1);
  EXPECT_THAT(verified.out, HasSubstr("data file has changed"));
  EXPECT_THAT(box.metahill({"run", "study.yaml", "--out", "out", "--no-report"}).err,
              HasSubstr("data file has changed"));
  EXPECT_TRUE(box.read("out/report@1.html") == page);
  EXPECT_FALSE(exists(box.path("out/report.html")));
}

TEST(Damage, ARunOrAPlanWithAFlippedBitIsWrittenAgain) {
  const Sandbox box;
  box.run(small_study);
  const std::string whole = box.table("episodes");
  const auto spoil = [&](const char* statement) {
    SQLite::Database(box.path("out/results.db").string(), SQLite::OPEN_READWRITE).exec(statement);
  };
  spoil(
      "UPDATE runs SET episodes = CAST(substr(episodes, 1, 5) || x'7f' || substr(episodes, 7) AS BLOB) WHERE "
      "seed = 3");
  EXPECT_THAT(box.metahill({"export", "out", "--table", "episodes"}).err, HasSubstr("damaged"));
  EXPECT_EQ(box.rows("episodes").size(), 30);
  EXPECT_EQ(box.metahill({"verify", "out"}).status, 1);
  spoil("UPDATE study SET plan = plan || ' '");
  EXPECT_THAT(box.metahill({"export", "out"}).err, HasSubstr("plan in out is damaged"));
  EXPECT_THAT(box.run(small_study).err, HasSubstr("1 runs computed, 3 already"));
  EXPECT_EQ(box.table("episodes"), whole);
}

TEST(Damage, APlanWhoseNumberIsLostIsWrittenAgain) {
  const Sandbox box;
  box.run(small_study);
  const std::string episodes = box.table("episodes");
  SQLite::Database(box.path("out/results.db"), SQLite::OPEN_READWRITE).exec("UPDATE study SET id = 0");
  EXPECT_EQ(box.run(small_study).status, 0);
  EXPECT_EQ(box.table("episodes"), episodes);
}

TEST(Damage, NothingIsWrittenIntoAFileThatIsCutShort) {
  for (const int missing_bytes : {10, 16384}) {
    const Sandbox box;
    box.run(small_study);
    resize_file(box.path("out/results.db"), file_size(box.path("out/results.db")) - missing_bytes);
    const std::string cut = box.read("out/results.db");
    EXPECT_THAT(box.run(small_study, "out", {"--set", "seeds=9"}).err, HasSubstr("damaged"));
    EXPECT_TRUE(box.read("out/results.db") == cut);
  }
}

// Each of these would take hours.
TEST(Interrupts, ReachTrainingAndADeepSearch) {
  for (const std::string study :
       {"{environments: trunk, learners: [{type: alvis, practice: 1000000000, hidden_units: 2000}]}",
        "{environments: checkers, episodes: 100000, learners: [{type: samuel, depth: 12}]}",
        "{environments: cart-pole, steps: 1000000, learners: [{type: ppo, hidden_layers: 8, hidden_units: "
        "512, epochs: 100}]}"}) {
    const Sandbox box;
    box.write("study.yaml", study);
    const int process = box.start({"run", "study.yaml", "--out", "out", "--threads", "1"});
    while (box.metahill({"versions", "out"}).out.empty())
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    EXPECT_EQ(stop(process, SIGTERM), 128 + SIGTERM);
  }
}

TEST(Interrupts, APlugInThatCrashesOutsideARunIsNamed) {
#if defined(METAHILL_SANITIZED)
  GTEST_SKIP() << "the sanitizer has the signal";
#endif
  const Finished finished =
      Sandbox().run("{plugins: [" + faulty_plugin() +
                    "], environments: landmark, learners: [{type: faulty, fault: crashes-early}]}");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, AllOf(HasSubstr("crashed"), HasSubstr("libfaulty.so")));
  const Sandbox box;
  box.write("crash-while-loading", "");
  EXPECT_THAT(box.run(small_study, "out", {"--plugin", faulty_plugin()}).err,
              AllOf(HasSubstr("crashed"), HasSubstr("libfaulty.so")));
}

}  // namespace
}  // namespace metahill::testing
