#include "metahill/runner/run_study.hpp"

#include <gtest/gtest.h>

#include "metahill/results/results.hpp"
#include "metahill/study/load.hpp"
#include "metahill/study/plan_json.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

TEST(RunStudy, TuningThatIsStoppedAtEveryStageEndsTheSame) {
  const Plan plan = parse_study(
      "{seeds: 4, episodes: 5, environments: {type: landmark, max_steps: 50}, learners: hebb, tuning: "
      "{budget: 12, seeds: 5, tune: all}}");
  const Sandbox box;
  const Progress whole = run_study(plan, box.path("whole"));
  EXPECT_EQ(whole.reused, 0);
  EXPECT_DOUBLE_EQ(whole.share, 1);
  int calls = 0;
  const RunOptions impatient{.go_on = [](const Progress& progress) { return progress.computed == 0; }};
  while (run_study(plan, box.path("broken"), impatient).stopped) ASSERT_LT(++calls, 100);
  EXPECT_GT(calls, 5);
  EXPECT_EQ(to_json_text(Results(box.path("broken")).plan()),
            to_json_text(Results(box.path("whole")).plan()));
}

}  // namespace
}  // namespace metahill::testing
