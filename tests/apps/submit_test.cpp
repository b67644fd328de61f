#include <cstdlib>

#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

// Against a mock of sbatch that keeps what it is given. tests/slurm.sh uses the real one.
namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Submit : public ::testing::Test {
 protected:
  void SetUp() override {
    const auto mock = box.write("bin/sbatch", R"(#!/bin/sh
case "$*" in *--array=1-1001*) exit 1 ;; *--array*) job=array ;; *) job=merge ;; esac
echo "$*" >$job.options; cat >$job.sh; echo 17
)");
    permissions(mock, std::filesystem::perms::owner_all);
    setenv("PATH", (box.path("bin").string() + ":" + path_).c_str(), 1);
    box.write("study.yaml",
              "{seeds: 3, environments: [{type: table, file: t.csv, label: rock}], learners: perceptron}");
    box.write("t.csv", box.read(source_path("studies/data/pebbles.csv")));
  }
  void TearDown() override { setenv("PATH", path_.c_str(), 1); }

  Finished submit(std::vector<std::string> options, const std::string& shards = "3",
                  const std::string& out = "out") {
    options.insert(options.begin(), {"submit", "study.yaml", "--shards", shards, "--out", out, "--"});
    return box.metahill(options);
  }
  bool run_first_task() {
    return std::system(
               ("cd '" + box.path().string() + "' && SLURM_ARRAY_TASK_ID=1 sh array.sh >task.log 2>&1")
                   .c_str()) == 0;
  }

  Sandbox box;

 private:
  std::string path_ = std::getenv("PATH");
};

TEST_F(Submit, ATaskRunsTheStudyAsItWasSubmitted) {
  ASSERT_EQ(submit({}, "1").status, 0);
  box.write("study.yaml", "{seeds: 9, environments: trunk, learners: random}");
  ASSERT_TRUE(run_first_task()) << box.read("task.log");
  EXPECT_EQ(box.rows("runs", "out.1-shards/1").size(), 3);
  const std::string rows = box.read("t.csv");
  box.write("t.csv", rows.substr(0, rows.rfind('\n', rows.size() - 2)));
  EXPECT_FALSE(run_first_task());
  EXPECT_THAT(box.read("task.log"), HasSubstr("has changed since it was submitted"));
}

TEST_F(Submit, TheMergeTakesOnlyTheOptionsThatSayWhereAndForWhom) {
  ASSERT_EQ(
      submit({"--array=1-3%1", "--quiet", "-c8", "--time", "2:00:00", "-p", "long", "--acc=lab"}).status, 0);
  EXPECT_THAT(
      box.read("array.options"),
      AllOf(HasSubstr("-c8 --time 2:00:00 -p long --acc=lab --array=1-3%1"), Not(HasSubstr("quiet"))));
  EXPECT_THAT(box.read("merge.options"), HasSubstr("merge.log -p long --acc=lab --dependency=afterany:17\n"));
}

TEST_F(Submit, WhatSlurmWouldMishandleIsRefused) {
  EXPECT_THAT(submit({"-a", "1-5"}).err, HasSubstr("the tasks are 1-3"));
  EXPECT_THAT(submit({}, "1001").err, HasSubstr("MaxArraySize"));
  EXPECT_THAT(submit({}, "3", "a\\b").err, HasSubstr("backslash"));
  EXPECT_THAT(submit({"--test-only"}).out, HasSubstr("Nothing was submitted"));
  EXPECT_FALSE(exists(box.path("merge.options")));
}

TEST_F(Submit, TheMergeHasOptionsOfItsOwn) {
  box.output({"submit", "study.yaml", "--shards", "2", "--merge-option=--time=10", "--", "--time=99"});
  EXPECT_THAT(box.read("merge.options"), AllOf(HasSubstr("--time=10"), Not(HasSubstr("--time=99"))));
}

TEST_F(Submit, ATestLeavesTheReportWhereItIs) {
  box.output({"run", "study.yaml", "--out", "out"});
  box.output(
      {"submit", "study.yaml", "--shards", "2", "--out", "out", "--set", "seeds=4", "--", "--test-only"});
  EXPECT_TRUE(exists(box.path("out/report.html")));
}

}  // namespace
}  // namespace metahill::testing
