#include <set>

#include <gmock/gmock.h>

#include "envs/table/encoding.hpp"
#include "envs/table/split.hpp"
#include "tests/support/near.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

TEST(TableSplit, KeepsEachClassesShareAndALoneRow) {
  std::vector<int> classes(100, 0);
  classes.resize(120, 1);
  classes.push_back(2);
  Random random(1);
  std::vector<int> held(3);
  for (const std::uint32_t row : table::hold_out(classes, 0.3, random).test) ++held[classes[row]];
  EXPECT_THAT(held, ::testing::ElementsAre(30, 6, 0));

  std::multiset<std::uint32_t> tested;
  for (std::size_t fold = 0; fold < 4; ++fold) {
    Random deal(2);
    for (const std::uint32_t row : table::hold_out_fold(classes, 4, fold, deal).test) tested.insert(row);
  }
  EXPECT_EQ(tested.size(), 120);
  EXPECT_EQ(std::set(tested.begin(), tested.end()).size(), 120);
}

TEST(TableEncoding, IsFittedOnTheTrainingRows) {
  const table::Table read = table::read_table(
      Sandbox().write("t", "a,hue,c\n1.5,red,x\n3.5,blue,y\nNA,red,x\n10.5,NA,y\n"), {.label = "c"});
  const table::Encoding encoding(read, std::vector<std::uint32_t>{0, 1, 2}, true);
  EXPECT_THAT(table::Encoding::sense_names(read),
              ::testing::ElementsAre("a", "hue=blue", "hue=red", "constant"));
  std::vector<float> senses(4);
  encoding.encode(read.values.row(2), senses);
  EXPECT_THAT(senses, near({0, 0, 1, 1}));
  encoding.encode(read.values.row(3), senses);
  EXPECT_THAT(senses, near({8, 0, 0, 1}));
}

TEST(TableWorld, ATestFileChangesNeitherWeightsNorTuning) {
  const Sandbox box;
  const std::string study =
      "{seeds: 3, environments: [{type: table, label: rock, test_file: test.csv, file: " +
      source_path("studies/data/pebbles.csv").string() +
      "}], learners: [{type: perceptron, averaged: {tune: auto}}]}";
  const std::string header = "rock,colour,hardness,density,length_mm\n";
  box.write("test.csv", header + "basalt,dark,6,2.95,38\nsandstone,pink,5,2.3,41\n");
  box.run(study, "a");
  box.write("test.csv", header + "basalt,green,0.6,-29,3800\nmarble,pink,5,2.3,41\n");
  EXPECT_THAT(box.run(study, "b").out,
              ::testing::AllOf(::testing::HasSubstr("marble"), ::testing::HasSubstr("did not converge")));
  EXPECT_THAT(box.table("weights", "a"), ::testing::HasSubstr("granite,colour=pink"));
  EXPECT_EQ(box.table("weights", "a"), box.table("weights", "b"));
  EXPECT_EQ(box.table("tuning", "a"), box.table("tuning", "b"));
  EXPECT_EQ(box.rows("summary", "a")[0]["mean"], 1);
  EXPECT_EQ(box.rows("summary", "b")[0]["mean"], 0);
}

}  // namespace
}  // namespace metahill::testing
