#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* searching_study =
    "{seeds: 6, episodes: 8, environments: {type: landmark, max_steps: 100}, tuning: {budget: 9, seeds: 4, "
    "tune: all},"
    " learners: [barto-sutton, perceptron, random, {type: perceptron, name: twin}]}";

std::string tuning_and_runs(const Sandbox& box, const std::string& out) {
  return box.table("tuning", out) + box.table("runs", out);
}

TEST(TunedStudy, IsTheSameWhateverTheThreadsAndShards) {
  const Sandbox box;
  ASSERT_EQ(box.run(searching_study, "one", {"--threads", "1"}).status, 0);
  EXPECT_EQ(box.rows("tuning", "one").size(), 27);
  box.run(searching_study, "three", {"--threads", "3"});
  EXPECT_EQ(tuning_and_runs(box, "three"), tuning_and_runs(box, "one"));
  for (const std::string index : {"1", "2", "3", "4"})
    box.run(searching_study, "s" + index, {"--shard", index + "/4"});
  box.output({"merge", "merged", "s1", "s2", "s3", "s4"});
  EXPECT_EQ(tuning_and_runs(box, "merged"), tuning_and_runs(box, "one"));
  EXPECT_THAT(box.run(searching_study, "merged").err, HasSubstr(" 0 runs computed"));
  EXPECT_EQ(box.metahill({"verify", "merged", "--all"}).status, 0);
}

TEST(TunedStudy, IsExportedAsAStudyThatNeedsNoFurtherRun) {
  const Sandbox box;
  box.run(searching_study);
  const std::string grids = box.output({"export", "out", "--study", "grids"});
  const std::string winners = box.output({"export", "out", "--study", "winners"});
  EXPECT_THAT(grids, HasSubstr("budget: 9"));
  EXPECT_THAT(winners, Not(HasSubstr("tun")));
  for (const std::string& study : {grids, winners})
    EXPECT_THAT(box.run(study).err, HasSubstr(" 0 runs computed"));
}

TEST(Names, WithCommasCanBeListed) {
  const Sandbox box;
  box.run(
      "{seeds: 2, episodes: 3, environments: landmark, learners: [{type: hebb, name: 'B&S, η=0.1'}, oracle, "
      "random]}");
  box.output({"figure", "out", "--learners", "B&S, η=0.1,oracle", "-o", "f.svg"});
  EXPECT_THAT(box.read("f.svg"), AllOf(HasSubstr("η=0.1"), Not(HasSubstr(">random<"))));
  box.write("t.csv", "\"mass, g\",x,y,c\n1.5,2.5,0.5,a\n2.5,1.5,0.1,a\n0.5,3.5,0.7,b\n3.5,0.5,0.2,b\n");
  const auto columns = [&](const char* ignored) {
    return nlohmann::json::parse(box.output({"table", "t.csv", "--ignore", ignored}))["columns"].dump();
  };
  EXPECT_EQ(columns("mass, g"), R"(["x","y"])");
  EXPECT_EQ(columns("\"mass, g\",x"), R"(["y"])");
}

}  // namespace
}  // namespace metahill::testing
