#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(Malsburg, ALoneActiveCellLearnsItsInputAndIsRescaled) {
  BenchTop top(job_of("bars", "malsburg"));
  std::vector<float> weights(std::size_t{169} * 19, 0.125F);
  weights[0] = 1.5F;
  top.set("s", weights);
  top.percept.senses[0] = 1;
  top.act();
  top.learn();
  EXPECT_THAT(std::vector(top.action.begin(), top.action.begin() + 2), near({0.5F, 0}));
  EXPECT_THAT(top.get("s", 1), near({1.525F * 2.375F / (1.525F + 18 * 0.125F)}));
}

}  // namespace
}  // namespace metahill::testing
