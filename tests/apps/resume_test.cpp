#include <csignal>
#include <thread>

#include <SQLiteCpp/SQLiteCpp.h>
#include <gmock/gmock.h>
#include <sys/resource.h>

#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

const std::string brief = "{seeds: 10, episodes: 20, environments: landmark, learners: [hebb, samuel]}";
const std::string lengthy = "{seeds: 100000, episodes: 500, environments: trunk, learners: random}";
const std::vector<std::string> run_lengthy{"run",       "study.yaml", "--out",      "out",
                                           "--threads", "1",          "--no-report"};

SQLite::Database opened(const Sandbox& box) {
  return {box.path("out/results.db").string(), SQLite::OPEN_READWRITE, 60'000};
}
int count_of(const Sandbox& box, const std::string& table) {
  return opened(box).execAndGet("SELECT count(*) FROM " + table).getInt();
}

void wait_for_more_than(const Sandbox& box, int runs) {
  while (count_of(box, "runs") <= runs) std::this_thread::sleep_for(std::chrono::milliseconds(3));
}

TEST(Resume, AHundredKillsLoseNothingAndRepeatNothing) {
  const Sandbox box;
  box.run(lengthy, "out", {"--set", "seeds=1"});
  opened(box).exec(
      "CREATE TABLE repeated (id); CREATE TRIGGER spy BEFORE INSERT ON runs WHEN NEW.id IN (SELECT id FROM "
      "runs) "
      "BEGIN INSERT INTO repeated VALUES (NEW.id); END");
  int stored = 1;
  for (int kill = 0; kill < 100; ++kill) {
    const int process = box.start(run_lengthy);
    // Some die while starting, some near a commit, and some after one.
    if (kill % 3 == 0) wait_for_more_than(box, stored);
    std::this_thread::sleep_for(std::chrono::milliseconds(kill % 3 == 0 ? 0 : kill * 7 % 70));
    ASSERT_EQ(stop(process, SIGKILL), -SIGKILL);
    ASSERT_GE(count_of(box, "runs"), stored);
    stored = count_of(box, "runs");
    ASSERT_LT(stored, 100'000);
  }
  // However fast the machine, work was left at each kill; only a little of it need be finished.
  const std::vector<std::string> enough{"--set", "seeds=" + std::to_string(stored + 500)};
  EXPECT_THAT(box.run(lengthy, "out", enough).err, HasSubstr("500 runs computed"));
  EXPECT_EQ(count_of(box, "repeated"), 0);
  box.run(lengthy, "unbroken", enough);
  EXPECT_TRUE(box.table("episodes") == box.table("episodes", "unbroken"));
}

TEST(Resume, ARunningStudyCanBeReadAndStoppedButNotRunTwice) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Sandbox box;
    box.run(lengthy, "out", {"--set", "seeds=1"});
    const int process = box.start(run_lengthy);
    wait_for_more_than(box, 1);
    EXPECT_THAT(box.run(lengthy).err, HasSubstr("in use by another"));
    EXPECT_THAT(box.metahill({"export", "out"}).err, HasSubstr("unfinished"));
    EXPECT_EQ(stop(process, signal), 128 + signal);
  }
}

TEST(Resume, ALongRunGoesOnFromItsBookmark) {
#if defined(METAHILL_SANITIZED)  // which is slow enough to be killed in time
  const std::string study = "{seeds: 1, steps: 1000000, environments: mountain-car, learners: sarsa}";
#else
  const std::string study = "{seeds: 1, steps: 30000000, environments: mountain-car, learners: sarsa}";
#endif
  // With a time limit, it plays in a child process.
  for (const std::string option : {"--threads=1", "--run-timeout=1000"}) {
    const Sandbox box;
    box.write("study.yaml", study);
    const int process = box.start({"run", "study.yaml", "--out=out", "--bookmark-every=0", option});
    while (!exists(box.path("out/bookmarks"))) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    ASSERT_EQ(stop(process, SIGKILL), -SIGKILL);
    EXPECT_EQ(box.run(study, "out", {option}).status, 0);
    EXPECT_FALSE(exists(box.path("out/bookmarks")));
    EXPECT_THAT(box.output({"verify", "out", "--all"}), HasSubstr("1 of 1"));
  }
}

TEST(Resume, ThePageStaysUntilARunIsComputed) {
  const Sandbox box;
  box.run(brief);
  box.output({"report", "out"});
  box.run(brief);
  EXPECT_TRUE(exists(box.path("out/report.html")));
  opened(box).exec("DELETE FROM runs WHERE seed = 1");
  box.run(brief);
  EXPECT_FALSE(exists(box.path("out/report.html")));
}

TEST(Resume, ATrainedNetworkIsKeptAndADamagedOneIsTrainedAgain) {
  const Sandbox box;
  box.run(
      "{seeds: 1, episodes: 3, environments: trunk, learners: {type: alvis, networks: 1, practice: 6400}}");
  std::filesystem::path kept;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(box.path("out/cache"))) kept = entry;
  const std::string network = box.read(kept);
  const auto written = last_write_time(kept);
  const std::string steps = box.output({"replay", "out"});
  EXPECT_EQ(last_write_time(kept), written);

  box.write(kept, network.substr(0, 500) + "damage" + network.substr(506));
  EXPECT_EQ(box.output({"replay", "out"}), steps);
  EXPECT_TRUE(box.read(kept) == network);
}

TEST(Resume, AFullDiskLosesNothing) {
  const Sandbox box;
  box.run(brief);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tight{file_size(box.path("out/results.db")), usual.rlim_max};
  setrlimit(RLIMIT_FSIZE, &tight);
  const Finished failed = box.run(brief, "out", {"--set", "seeds=500"});
  setrlimit(RLIMIT_FSIZE, &usual);
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.err, HasSubstr("stored are safe"));
  box.run(brief, "out", {"--set", "seeds=500"});
  box.run(brief, "unbroken", {"--set", "seeds=500"});
  EXPECT_TRUE(box.table("episodes") == box.table("episodes", "unbroken"));
}

TEST(Resume, AnEditComputesOnlyWhatIsNewAndKeepsTheOld) {
  const Sandbox box;
  box.run(brief);
  const std::string original = box.table("runs");
  EXPECT_THAT(box.run(brief, "out", {"--set", "seeds=12"}).err, HasSubstr("4 runs computed, 20 already"));
  EXPECT_THAT(box.run(brief, "out", {"--set", "seeds=3", "--set", "hebb.noise=1"}).err,
              HasSubstr("3 runs computed, 3 already"));
  EXPECT_EQ(box.rows("runs").size(), 6);
  EXPECT_THAT(box.run(brief).err, HasSubstr("0 runs computed"));
  EXPECT_EQ(box.table("runs"), original);
}

TEST(Folders, WhatIsNotOursIsLeftAlone) {
  const Sandbox box;
  for (const std::string file : {"notes/report.html", "junk/results.db"}) {
    box.write(file, "precious");
    EXPECT_EQ(box.run(brief, file.substr(0, file.find('/'))).status, 2);
    EXPECT_EQ(box.read(file), "precious");
  }
  box.run(brief);
  EXPECT_THAT(box.run("{name: other, environments: trunk, learners: oracle}").err,
              HasSubstr("another study"));
}

TEST(Verify, TellsDamageFromAnotherBuildAndANewerFormat) {
  const Sandbox box;
  box.run(brief);
  EXPECT_THAT(box.output({"verify", "out", "--all"}), HasSubstr("20 of 20 recomputed runs are identical"));
  opened(box).exec("UPDATE study SET build = 'elsewhere'");
  EXPECT_THAT(box.output({"verify", "out"}),
              ::testing::AllOf(HasSubstr("Another build"), HasSubstr("8 of 8 recomputed")));
  opened(box).exec("UPDATE runs SET state = zeroblob(length(state)) WHERE seed = 7");
  EXPECT_THAT(box.metahill({"verify", "out"}).out, HasSubstr("2 are damaged"));
  opened(box).exec("PRAGMA user_version = 99");
  EXPECT_THAT(box.metahill({"export", "out"}).err, HasSubstr("format version 99"));
  resize_file(box.path("out/results.db"), 20'000);
  EXPECT_EQ(box.metahill({"export", "out"}).status, 2);
}

TEST(Formats, Version1OpensWhole) {
  const Sandbox box;
  copy(source_path("tests/fixtures/format-1"), box.path("out"));
  for (const std::string table : {"runs", "episodes", "weights"})
    EXPECT_EQ(box.table(table), box.read("out/" + table + ".csv"));
  EXPECT_EQ(box.rows("tuning").size(), 2);
  EXPECT_THAT(box.metahill({"verify", "out"}).out, HasSubstr("whose code has changed"));
  EXPECT_THAT(box.output({"report", "out"}), HasSubstr("report.html"));
  EXPECT_EQ(
      box.run("{seeds: 1, environments: landmark, learners: [{type: hebb, start_from: out/states.json}]}",
              "next")
          .status,
      0);
}

TEST(Shards, MergeToTheBytesOfOneProcess) {
  const Sandbox box;
  const std::string study =
      "{seeds: 11, episodes: 20, environments: [trunk, landmark], tuning: {seeds: 4}, learners: [samuel, "
      "{type: hebb, noise: {tune: [0.1, 0.5]}}]}";
  box.run(study);
  for (const std::string shard : {"1", "2", "3"})
    EXPECT_EQ(box.run(study, shard, {"--shard", shard + "/3"}).status, 0);
  box.run(study, "other", {"--shard", "3/3", "--set", "seed=1"});
  const auto refusal = [&](const std::string& third) {
    const Finished finished = box.metahill({"merge", "merged", "1", "2", third});
    EXPECT_EQ(finished.status, 2);
    return finished.err;
  };
  EXPECT_THAT(refusal("2"), ::testing::AllOf(HasSubstr("doubled"), HasSubstr("shard 3 of 3 is missing")));
  EXPECT_THAT(refusal("other"), HasSubstr("another study"));
  EXPECT_FALSE(exists(box.path("merged")));
  SQLite::Database(box.path("2/results.db"), SQLite::OPEN_READWRITE)
      .exec("UPDATE study SET build = build || ', elsewhere'");
  box.output({"merge", "merged", "3", "1", "2"});
  EXPECT_THAT(box.output({"verify", "merged"}), HasSubstr("elsewhere"));
  for (const char* table : {"summary", "episodes", "tuning", "comparisons", "weights"})
    EXPECT_TRUE(box.table(table) == box.table(table, "merged")) << table;
}

TEST(Shards, InOneFolderSayWhenItIsWhole) {
  const Sandbox box;
  EXPECT_THAT(box.run(brief, "out", {"--shard", "1/2"}).out, HasSubstr("`metahill merge` joins them"));
  EXPECT_THAT(box.metahill({"export", "out", "--format", "latex"}).out,
              HasSubstr("% The study is unfinished"));
  EXPECT_THAT(box.run(brief, "out", {"--shard", "2/2"}).out, HasSubstr("so are all other runs"));
}

}  // namespace
}  // namespace metahill::testing
