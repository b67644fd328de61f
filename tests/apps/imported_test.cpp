#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr const char* importing_study =
    "{seeds: 8, episodes: 10, environments: cart-pole, learners: [{type: imported, name: theirs, file: "
    "scores.csv}, random]}";

/// Twelve runs, which is more than the study's seeds. Run k's episode e lasts 100 + 10 e + k + `more` steps.
void write_scores(const Sandbox& box, int more = 0) {
  std::string text = "environment,seed,episode,steps,return\n";
  for (int seed = 1; seed <= 12; ++seed) {
    for (int episode = 1; episode <= 10; ++episode)
      text +=
          fmt::format("cart-pole,{0},{1},{2},{2}\n", 100 + seed, episode, 100 + 10 * episode + seed + more);
  }
  box.write("scores.csv", text);
}

nlohmann::json late_return_of_theirs(const Sandbox& box, const std::string& out) {
  for (const auto& row : box.rows("summary", out)) {
    if (row["learner"] == "theirs" && row["metric"] == "late_return") return row;
  }
  return {};
}

TEST(Imported, RunsAreRankedExportedAndReported) {
  const Sandbox box;
  write_scores(box);
  const Finished finished = box.run(importing_study);
  ASSERT_EQ(finished.status, 0) << finished.err;
  EXPECT_THAT(finished.out, AllOf(HasSubstr("comes first, then random"), HasSubstr("Imported"),
                                  HasSubstr("is significant")));
  EXPECT_EQ(late_return_of_theirs(box, "out")["mean"], 201.5);
  EXPECT_EQ(box.rows("episodes").size(), 200);

  write_scores(box, 1);
  box.run(importing_study);
  EXPECT_THAT(
      box.metahill({"replay", "out", "--learner", "random", "--format", "csv", "-o", "scores.csv"}).err,
      HasSubstr("is an input"));
  remove(box.path("scores.csv"));
  EXPECT_EQ(late_return_of_theirs(box, "out")["mean"], 202.5);
  box.output({"report", "out"});
  EXPECT_THAT(box.read("out/report.html"), HasSubstr("theirs"));
  EXPECT_EQ(box.metahill({"verify", "out"}).status, 0);
  EXPECT_THAT(box.metahill({"replay", "out", "--learner", "theirs"}).err, HasSubstr("imported"));
  EXPECT_THAT(box.metahill({"save", "out", "--learner", "theirs", "-o", "state.json"}).err,
              HasSubstr("imported"));
}

TEST(Imported, RunsSurviveAMerge) {
  const Sandbox box;
  write_scores(box);
  box.run(importing_study, "whole");
  for (const std::string index : {"1", "2"}) box.run(importing_study, "s" + index, {"--shard", index + "/2"});
  box.output({"merge", "merged", "s1", "s2"});
  EXPECT_EQ(box.table("runs", "merged"), box.table("runs", "whole"));
}

TEST(Imported, AFolderMovesWithItsProject) {
  const Sandbox box;
  box.write("a/logs/0.monitor.csv", "#{\"t_start\": 0}\nr,l,t\n10,10,1\n12,12,2\n");
  box.write("a/s.yaml", "{episodes: 2, environments: cart-pole, learners: {type: imported, file: logs}}");
  box.output({"run", "a/s.yaml", "--out", "a/out", "--no-report"});
  rename(box.path("a"), box.path("b"));
  EXPECT_THAT(box.output({"export", "b/out", "--study", "winners"}), HasSubstr("b/logs"));
}

}  // namespace
}  // namespace metahill::testing
