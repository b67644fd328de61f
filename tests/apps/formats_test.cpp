#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

// tests/fixtures/format-1/varied was written by version 0.1.1, from the study in that folder.
namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

/// Later releases may add columns, but each value that was exported then is exported now.
void expect_released_exports(const Sandbox& box, const std::string& results) {
  for (const std::string table : {"runs", "episodes", "weights"}) {
    const nlohmann::json then = nlohmann::json::parse(box.read("old/" + table + ".json"));
    const nlohmann::json now = box.rows(table, results);
    ASSERT_EQ(now.size(), then.size()) << table;
    for (std::size_t row = 0; row < then.size(); ++row) {
      for (const auto& column : then[row].items())
        ASSERT_EQ(now[row].at(column.key()), column.value()) << table << " " << column.key();
    }
  }
}

TEST(Released, ResultsOpenUnchangedAndOutliveARunInTheirFolder) {
  const Sandbox box;
  copy(source_path("tests/fixtures/format-1/varied"), box.path("old"));
  const std::string file = box.read("old/results.db");
  expect_released_exports(box, "old");
  EXPECT_GT(box.rows("evaluations", "old").back()["steps_trained"], 0);
  EXPECT_THAT(box.output({"report", "old"}), HasSubstr("report.html"));
  EXPECT_TRUE(box.read("old/results.db") == file);

  const Finished again = box.metahill({"run", "old/study.yaml", "--out", "old", "--no-report"});
  EXPECT_EQ(again.status, 0);
  EXPECT_THAT(again.err, HasSubstr("the code of metahill"));
  expect_released_exports(box, "old@1");
}

TEST(Released, ANetworkAndAPlayerStillServe) {
  const Sandbox box;
  copy(source_path("tests/fixtures/format-1/varied"), box.path("old"));
  EXPECT_THAT(box.output({"ik", "--load", "old/network.json", "--save", "again.json", "--target", "1,1.5",
                          "--start", "90,90,90,90,90", "--network-errors", "--tolerance", "0.2"}),
              HasSubstr("1,solved,0.197"));
  EXPECT_TRUE(box.read("again.json") == box.read("old/network.json"));
  EXPECT_EQ(box.run("{seeds: 1, episodes: 1, environments: [{type: checkers, opponent: saved, opponent_file: "
                    "old/player.txt}], learners: random}")
                .status,
            0);
}

}  // namespace
}  // namespace metahill::testing
