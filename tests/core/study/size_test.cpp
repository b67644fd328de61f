#include <gmock/gmock.h>

#include "tests/core/study/studies.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

TEST(Size, CountsEvaluationsStepsAndTuning) {
  EXPECT_THAT(complaint("seeds: 1000\nepisodes: 9000\nevaluation: {every: 1, episodes: 1000000}\n" +
                        with_learner("random")),
              HasSubstr("9001009000000 episodes"));
  EXPECT_THAT(complaint("seeds: 100000\nsteps: 1000000000\n" + with_learner("random")),
              HasSubstr("steps, past the limit"));
  EXPECT_EQ(complaint("seeds: 100\nsteps: 1000000000\n" + with_learner("random")), "accepted");
  EXPECT_THAT(
      complaint("episodes: 1\ntuning: {budget: 1000, seeds: 10000, tune: all}\n" + with_learner("hebb")),
      HasSubstr("10000050 runs"));
}

}  // namespace
}  // namespace metahill::testing
