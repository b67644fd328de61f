#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(RunAndTwiddle, KeepsItsDirectionOnlyUphill) {
  BenchTop top(job_of("trunk", "run-and-twiddle", {{"persistence", 1.0}}));
  top.act();
  const std::vector<float> first = top.action;
  top.percept.payoff = 0.1F;
  top.act();
  EXPECT_EQ(top.action, first);
  top.percept.payoff = 0.05F;
  top.act();
  EXPECT_NE(top.action, first);
}

TEST(Oracle, ObeysTheTeacher) {
  BenchTop top(job_of("landmark", "oracle"));
  top.percept.teacher = {-1, 1};
  top.act();
  EXPECT_THAT(top.action, near({-1, 1}));
}

}  // namespace
}  // namespace metahill::testing
