#include <numeric>

#include "metahill/check/bench_top.hpp"
#include "metahill/runner/play.hpp"
#include "tests/support/near.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

/// The mean of a metric over some runs, on seeds on which no default was chosen.
double mean_of(Job job, const std::string& metric, int seeds) {
  job.study_seed = 20'270'101;
  std::vector<int> numbers(seeds);
  std::iota(numbers.begin(), numbers.end(), 1);
  const Pairing pairing(job);
  double sum = 0;
  for (const Run& run : play(pairing, numbers)) sum += run.metrics[pairing.job.index_of(metric)];
  return sum / seeds;
}

TEST(Classics, RandomChangesTakeThePapersTime) {
  EXPECT_NEAR(mean_of(job_of("trunk", "random"), "late_steps", 50), 495, 35);
}

TEST(Classics, NoneCollapsesWhenTheTreeMovesOrTheArmTurnsFurther) {
  for (const auto& [world, change] : {std::pair<std::string, Given>{"landmark", {{"tree", Reals{13, 6}}}},
                                      std::pair<std::string, Given>{"trunk", {{"max_turn", 20.0}}}}) {
    const double by_chance = mean_of(job_of(world, "random", {}, change), "late_steps", 16);
    for (const char* learner : {"alvis", "samuel", "perceptron", "hebb", "barto-sutton"})
      EXPECT_LT(mean_of(job_of(world, learner, {}, change), "late_steps", 16), by_chance / 2)
          << learner << " on " << world;
  }
}

TEST(Classics, WithoutLearningNoneFindsItsWay) {
  for (const char* world : {"trunk", "landmark"}) {
    for (const char* learner : {"alvis", "samuel", "perceptron", "hebb", "barto-sutton"}) {
      Job job = job_of(world, learner, {}, {{"max_steps", 2000.0}});
      job.learns = false;
      job.episodes = 20;
      EXPECT_GT(mean_of(job, "steps", 8), 100) << learner << " on " << world;
    }
  }
}

TEST(Classics, AStateSavedWithoutFieldsGoesOnWithTheDefaultsOfItsTime) {
  Job job = job_of("landmark", "hebb");
  EXPECT_EQ(Pairing(job).job.learner.parameters.text("features"), "fields");
  job.start_from = source_path("tests/fixtures/format-1/states.json");
  const Parameters settled = Pairing(job).job.learner.parameters;
  EXPECT_EQ(settled.text("features"), "senses");
  EXPECT_EQ(settled.real("learning_rate"), 0.05F);
  EXPECT_EQ(settled.real("noise"), 0.1F);
  EXPECT_TRUE(settled.flag("centre"));

  job.learner.parameters.values["features"] = "fields";
  EXPECT_THROW(std::ignore = Pairing(job), ParameterError);
}

}  // namespace
}  // namespace metahill::testing
