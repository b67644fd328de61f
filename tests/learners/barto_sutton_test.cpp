#include "support/bench_top.hpp"
#include "support/near.hpp"

namespace metahill::testing {
namespace {

TEST(BartoSutton, ReinforcesTheMotorsThatFired) {
  BenchTop top(job_of("landmark", "barto-sutton", {{"learning_rate", 0.5}, {"noise", 0.0}}));
  top.set("w", {1, 0, 0, 0, 0.5F, 0, 0, 0});
  top.percept.senses = {0.5F, 0, 0.25F, 0};
  top.percept.payoff = 0.3F;
  top.act();
  EXPECT_THAT(top.action, near({1, 0}));  // both x motors are excited, and the first one more

  top.feedback.payoff = 0.7F;
  top.learn();
  EXPECT_THAT(top.get("w", 8), near({1.1F, 0, 0.05F, 0, 0.5F, 0, 0, 0}));  // 0.5 * 0.4 * x
}

TEST(BartoSutton, IndependentMotorsCancel) {
  BenchTop top(job_of("landmark", "barto-sutton", {{"motors", std::string("independent")}, {"noise", 0.0}}));
  top.set("w", {1, 0, 0, 0, 0.5F, 0, 0, 0});
  top.percept.senses = {0.5F, 0, 0, 0};
  top.act();
  EXPECT_THAT(top.action, near({0, 0}));
}

}  // namespace
}  // namespace metahill::testing
