#include <boost/algorithm/string/replace.hpp>
#include <gmock/gmock.h>

#include "metahill/api/abi.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

std::string faulty_study(const std::string& values) {
  return "{seeds: 20, episodes: 5, plugins: [" + faulty_plugin() +
         "], environments: landmark, learners: [hebb, {type: faulty, " + values + "}]}";
}

std::vector<int> failed_seeds(const Sandbox& box, const std::string& out) {
  std::vector<int> seeds;
  for (const auto& row : box.rows("failures", out)) seeds.push_back(row["seed"]);
  EXPECT_EQ(box.rows("runs", out).size(), 40);
  return seeds;
}

TEST(Plugins, AThrowACrashAndAHangFailTheSameRunsAlone) {
  const Sandbox box;
  EXPECT_EQ(box.run(faulty_study("fault: sometimes-throws"), "throws").status, 1);
  const std::vector<int> unlucky = failed_seeds(box, "throws");
  ASSERT_THAT(unlucky.size(), ::testing::AllOf(::testing::Gt(0), ::testing::Lt(10)));
  EXPECT_THAT(box.run(faulty_study("fault: crashes"), "crashes").err,
              HasSubstr("faulty on landmark: seed " + std::to_string(unlucky[0]) + " failed"));
  EXPECT_EQ(failed_seeds(box, "crashes"), unlucky);
  EXPECT_THAT(box.run(faulty_study("fault: hangs"), "hangs", {"--run-timeout", "2"}).err,
              HasSubstr("timed out"));
  EXPECT_EQ(failed_seeds(box, "hangs"), unlucky);
}

TEST(Plugins, FailedRunsAreTriedAgain) {
  const Sandbox box;
  const std::string study = faulty_study("fault: crashes, unless: mended");
  EXPECT_EQ(box.run(study).status, 1);
  const std::size_t failed = failed_seeds(box, "out").size();
  box.write("mended", "");
  EXPECT_THAT(box.run(study).err, HasSubstr(": " + std::to_string(failed) + " runs computed"));
  box.run(study, "unbroken");
  EXPECT_EQ(box.table("episodes"), box.table("episodes", "unbroken"));
}

TEST(Plugins, ADivergedSettingIsCountedAndNeverWins) {
  const Sandbox box;
  EXPECT_THAT(box.run(faulty_study("fault: diverges, rate: {tune: [0.9, 0.8]}")).out,
              HasSubstr("kept the defaults, rate=0.1"));
  EXPECT_EQ(box.rows("tuning")[0]["failed"], 20);
  EXPECT_EQ(box.run(faulty_study("fault: throws, rate: {tune: [0.9, 0.8]}")).status, 1);
  EXPECT_EQ(box.run(faulty_study("fault: diverges, rate: 0.9")).status, 1);
  EXPECT_EQ(box.rows("runs").back()["status"], "diverged");
  EXPECT_EQ(box.rows("summary").back()["failed"], 20);
  EXPECT_THAT(box.output({"report", "out"}), HasSubstr("report.html"));
}

TEST(Plugins, AnEditedOneNeverResumesAndPrefixesKeepNamesApart) {
  const Sandbox box;
  const std::string bytes = box.read(faulty_plugin());
  const std::string rest =
      "seeds: 3, episodes: 5, environments: landmark, learners: [ann/faulty, bo/faulty]}";
  const std::string study = "{plugins: [{path: a.so, as: ann}, {path: b.so, as: bo}], " + rest;
  box.write("a.so", bytes);
  box.write("b.so", bytes + "b");
  EXPECT_THAT(box.run(study).err, HasSubstr("6 runs computed"));
  box.write("b.so", bytes + "edited");
  // It still computes the same, as one that was built again from its source would.
  EXPECT_EQ(box.metahill({"replay", "out", "--learner", "bo/faulty"}).status, 0);
  EXPECT_THAT(box.output({"verify", "out"}), HasSubstr("6 of 6"));
  EXPECT_THAT(box.run(study).err, HasSubstr("3 runs computed, 3 already"));
  EXPECT_THAT(box.run("{plugins: [a.so, b.so], " + rest).err, HasSubstr("the name 'faulty-world' is taken"));
}

TEST(Plugins, ThoseThatWillNotLoadAreRefusedWithTheCause) {
  const Sandbox box;
  const std::string bytes = box.read(faulty_plugin());
  const auto refusal = [&](const std::string& path) {
    const Finished finished = box.metahill({"list", "--plugin", path});
    EXPECT_EQ(finished.status, 2);
    return finished.err;
  };
  EXPECT_THAT(refusal("absent.so"), HasSubstr("no such file"));
  EXPECT_THAT(refusal(box.write("cut.so", bytes.substr(0, bytes.size() / 2))),
              HasSubstr("not a whole shared library"));
  EXPECT_THAT(refusal(box.write(
                  "old.so", boost::replace_all_copy(bytes, "metahill " METAHILL_VERSION, "metahill 0.0.0"))),
              HasSubstr("built for metahill 0.0.0"));
  EXPECT_THAT(refusal(box.write("other.so", bytes + "built for the CPU level x86-64-v9")),
              HasSubstr("level x86-64-v9"));
}

}  // namespace
}  // namespace metahill::testing
