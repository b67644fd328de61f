#include "support/bench_top.hpp"
#include "support/near.hpp"

namespace metahill::testing {
namespace {

TEST(Hebb, AddsTheInputWithTheTeachersSignAndRescales) {
  BenchTop top(job_of("landmark", "hebb", {{"learning_rate", 0.5}, {"centre", false}}));
  top.set("w", {0.3F, 0, 0, 0, 0.4F, 0.1F, 0, 0});
  top.percept.senses = {0, 0.8F, 0, 0};
  top.act();
  top.feedback.teacher = {1, 0};
  top.learn();
  // (0.3, 0.4) and (0.4, -0.3), each scaled to length 1
  EXPECT_THAT(top.get("w", 8), near({0.6F, 0.8F, 0, 0, 0.8F, -0.6F, 0, 0}));
}

}  // namespace
}  // namespace metahill::testing
