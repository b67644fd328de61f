#include "metahill/check/bench_top.hpp"
#include "metahill/toolkit/least_squares.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

TEST(AlvisPlus, IsToldWhatAlvisIs) {
  for (const char* world : {"trunk", "pincer", "landmark"}) {
    const Job plus = Pairing(job_of(world, "alvis-plus")).job;
    const Job original = Pairing(job_of(world, "alvis")).job;
    EXPECT_EQ(plus.told, original.told);
    EXPECT_EQ(plus.practice, original.practice);
  }
}

TEST(AlvisPlus, AimsAtTheMeanOfItsSuccesses) {
  BenchTop top(job_of("trunk", "alvis-plus"));
  top.feedback.success = {1};
  for (const float x : {1.F, 1.4F}) {
    top.learner->begin_episode(true, top.percept, top.random);
    top.next.configuration[0] = x;
    top.learn();
  }
  EXPECT_THAT(top.get("places", 2), near({1.2F, 0}));
}

TEST(BoundedLeastSquares, MakesUpForAnAxisAtItsLimit) {
  std::vector<float> error{1.5F};
  std::vector<float> move(2);
  bounded_least_squares<float>(std::vector{1.F, 1.F}, error, std::vector{-1.F, -1.F}, std::vector{0.5F, 2.F},
                               move);
  EXPECT_THAT(move, near({0.5F, 1}));
}

}  // namespace
}  // namespace metahill::testing
