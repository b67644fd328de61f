#include <numeric>

#include "metahill/check/bench_top.hpp"
#include "metahill/runner/play.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

struct Standard {
  const char* environment;
  const char* learner;
  double most_late_steps;
};

struct Means {
  double late_steps = 0, timeout_rate = 0;
};

Means means_of(Job job, int seeds) {
  job.study_seed = 20'270'101;  // no default was chosen on it
  std::vector<int> numbers(seeds);
  std::iota(numbers.begin(), numbers.end(), 1);
  Means means;
  for (const Run& run : play(Pairing(job), numbers)) {
    means.late_steps += run.metrics[1] / seeds;
    means.timeout_rate += run.metrics[2] / seeds;
  }
  return means;
}

TEST(Classics, RandomChangesTakeThePapersTime) {
  EXPECT_NEAR(means_of(job_of("trunk", "random"), 50).late_steps, 495, 35);
}

TEST(Classics, EachBareNameLearnsBothWorlds) {
  for (const auto& [environment, learner, most] :
       std::initializer_list<Standard>{{"trunk", "alvis", 80},
                                       {"landmark", "alvis", 12},
                                       {"trunk", "barto-sutton", 50},
                                       {"landmark", "barto-sutton", 6.6},
                                       {"trunk", "samuel", 10},
                                       {"landmark", "samuel", 10},
                                       {"trunk", "perceptron", 9},
                                       {"landmark", "perceptron", 7},
                                       {"trunk", "hebb", 20},
                                       {"landmark", "hebb", 8}}) {
    SCOPED_TRACE(std::string(learner) + " on " + environment);
    Job job = job_of(environment, learner);
    const Means learning = means_of(job, 50);
    EXPECT_LE(learning.late_steps, most);
    EXPECT_LT(learning.timeout_rate, 0.005);

    job.learns = false;
    job.episodes = 20;
    EXPECT_GT(means_of(job, 16).late_steps, 2 * most);
  }
}

}  // namespace
}  // namespace metahill::testing
