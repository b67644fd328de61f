#include "tests/envs/scripted.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

Job quiet_plant() {
  return job_of("plant", "adaptive-controller", {}, {{"noise", 0.0}, {"period", 4.0}, {"change_at", 2.0}});
}

Floats impulse_response(float periods_trained) {
  BenchTop top(quiet_plant());
  top.begin();
  top.world->begin_episode(true, periods_trained, top.random);
  Floats y;
  for (const float u : {1.F, 0.F, 0.F}) {
    top.step({u});
    y.push_back(top.percept.senses[0]);
  }
  return y;
}

TEST(Plant, FollowsItsDifferenceEquationBeforeAndAfterTheChange) {
  EXPECT_THAT(impulse_response(1), near({1, 1.5 + 0.5, 1.5 * 2 - 0.7}));
  EXPECT_THAT(impulse_response(2), near({0.5, 1.1 * 0.5 + 0.2, 1.1 * 0.75 - 0.6 * 0.5}));
}

TEST(Plant, TheTeachersInputMakesItFollowASmoothedSquareWave) {
  BenchTop top(quiet_plant());
  top.begin();
  for (const float reference : {0.4F, 0.64F, -0.016F, -0.4096F}) {
    EXPECT_THAT(top.percept.cue, near({reference}));
    top.world->teach(top.action);
    EXPECT_EQ(top.step(top.action) == Outcome::completed, reference == -0.4096F);
    EXPECT_NEAR(top.percept.senses[0], reference, 1e-6);
  }
  EXPECT_THAT(series_of(top), near({0}));
}

TEST(Plant, ScoresTheTrackingErrorAndTheWorstEstimate) {
  BenchTop top(quiet_plant());
  lessons_of(top);
  EXPECT_THAT(series_of(top), near({std::sqrt((0.16F + 0.4096F + 0.000256F + 0.167772F) / 4)}));
  EXPECT_NEAR(measured(top, {}, {{"estimate", {1.4, -0.7, 1.25, 0.5}}}).at("parameter_error"), 0.25, 1e-6);
  EXPECT_TRUE(std::isnan(measured(top, {}).at("parameter_error")));
}

TEST(Plant, RefusesOneThatNoInputMoves) {
  EXPECT_THROW(Pairing(job_of("plant", "oracle", {}, {{"after", Reals{1, 0, 0, 1}}})), ParameterError);
  EXPECT_THROW(Pairing(job_of("plant", "oracle", {}, {{"before", Reals{1, 0, 1}}})), ParameterError);
}

}  // namespace
}  // namespace metahill::testing
