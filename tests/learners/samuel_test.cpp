#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(Samuel, TakesTheBestMoveAndCorrectsItsForecast) {
  BenchTop top(job_of("trunk", "samuel", {{"learning_rate", 0.5}, {"exploration", 0.0}}));
  top.set("w", {0.1F, 0, 0, 0, 0});
  top.percept.terms = {1, 1, 0, 0, 0};
  top.percept.successors[5 * 3] = 4;  // move 3 turns only the last two joints up
  top.percept.successors[5 * 3 + 1] = 5;
  top.act();
  EXPECT_THAT(top.action, near({-1, -1, -1, 1, 1}));

  // dx = (3, 4): it forecast a rise of 0.3 and met 0.8, so w += 0.5 * 0.5 * dx / 25.
  top.feedback.payoff = 0.8F;
  top.learn();
  EXPECT_THAT(top.get("w", 5), near({0.13F, 0.04F, 0, 0, 0}));
}

}  // namespace
}  // namespace metahill::testing
