#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(Adaline, SharesItsErrorAmongActiveInputs) {
  BenchTop top(job_of("conditioning", "adaline", {}, {{"protocol", Texts{"1 A+B+US"}}}));
  top.set("w", {0.5F, 0});
  top.percept.senses = {1, 1};
  top.feedback.teacher = {1};
  top.act();
  top.learn();
  EXPECT_THAT(top.get("w", 2), near({0.56F, 0.06F}));
}

TEST(AdaptiveController, InvertsItsEstimateAndCorrectsIt) {
  BenchTop top(job_of("plant", "adaptive-controller", {{"forgetting", 1.0}}));
  top.percept.cue = {0.5F};
  top.act();
  EXPECT_THAT(top.action, near({0.5F}));
  top.feedback.moved = {0.5F};
  top.next.senses[0] = 1;
  top.learn();
  EXPECT_THAT(top.get("estimate", 4), near({0, 0, 1 + 0.5F * 50 / 26, 0}));  // K = 100 x 0.5 / (1 + 25)
}

}  // namespace
}  // namespace metahill::testing
