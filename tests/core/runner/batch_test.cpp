#include <numeric>

#include <gmock/gmock.h>

#include "metahill/check/bench_top.hpp"
#include "metahill/results/codec.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/runner/replay.hpp"

namespace metahill::testing {
namespace {

Job counting(int steps, const Given& learner = {}) {
  Job job = job_of("counter", "chooser", learner);
  job.steps = steps;
  return job;
}

double metric_of(const Pairing& pairing, const metahill::Run& run, const char* name) {
  return run.metrics.at(pairing.job.index_of(name));
}

TEST(StepBudget, IsMetExactlyAndTheCutEpisodeIsInNoMean) {
  Job job = counting(25);
  job.evaluation = {.episodes = 2, .every_steps = 10};
  const Pairing pairing(job);
  const metahill::Run run = play(pairing, {1})[0];
  EXPECT_EQ(run.state, std::vector{25.F});
  EXPECT_EQ(run.total_steps, 25);
  EXPECT_EQ(run.episodes.size(), 2);
  EXPECT_EQ(episodes_begun(run), 3);
  EXPECT_EQ(metric_of(pairing, run, "return"), 10);
  EXPECT_EQ(metric_of(pairing, run, "evaluated_return"), 10);
  std::vector<std::pair<int, std::int64_t>> evaluated;
  evaluated.reserve(run.checkpoints.size());
  for (const Checkpoint& checkpoint : run.checkpoints)
    evaluated.emplace_back(checkpoint.trained, checkpoint.steps_trained);
  EXPECT_EQ(evaluated, (decltype(evaluated){{0, 0}, {1, 10}, {2, 20}, {2, 25}}));
}

TEST(StepBudget, LeavesTheMeanUnbiased) {
  // A third of the choices stop, so an episode's length is geometric, cut at 10. Counting the cut one would
  // give 2.6.
  Job job = job_of("counter", "random");
  job.steps = 12;
  const Pairing pairing(job);
  std::vector<int> seeds(4000);
  std::iota(seeds.begin(), seeds.end(), 1);
  double mean = 0;
  for (const metahill::Run& run : play(pairing, seeds)) mean += metric_of(pairing, run, "steps") / 4000;
  EXPECT_NEAR(mean, 3 * (1 - std::pow(2 / 3.0, 10)), 0.07);
}

TEST(StepBudget, CountsTheEpisodeInWhichARunIsStuck) {
  // With no exploration it soon circles for ever.
  Job job = job_of("trunk", "sarsa", {{"exploration", 0.0}, {"learning_rate", 0.05}});
  job.steps = 15'000;
  const Pairing pairing(job);
  int stuck = 0;
  for (const metahill::Run& run : play(pairing, {1, 2, 3, 4})) {
    if (run.status != Status::ok) continue;
    ++stuck;
    EXPECT_EQ(episodes_begun(run), run.episodes.size());
    EXPECT_EQ(run.episodes.back().outcome(), Outcome::timeout);
    EXPECT_EQ(run.series.size(), run.episodes.size() * pairing.job.series.size());
    EXPECT_GT(metric_of(pairing, run, "late_steps"), 200);
  }
  EXPECT_GE(stuck, 3);
}

TEST(StepBudget, HoldsMoreEpisodesThanItFirstHasRoomFor) {
  Job job = counting(10'000, {{"choice", 2.0}});
  job.evaluation = {.episodes = 1, .every_steps = 5000};
  const metahill::Run run = play(Pairing(job), {1})[0];
  EXPECT_EQ(run.episodes, std::vector(10'000, Episode::of(1, Outcome::failure)));
  EXPECT_EQ(run.checkpoints.size(), 3);
}

TEST(StepBudget, WithNoWholeEpisodeFailsTheRun) {
  EXPECT_EQ(play(Pairing(counting(9)), {1})[0].message, "no episode ended within its 9 steps");
}

TEST(StepBudget, ARunIsTheSameAloneAndAmongOthersWithNoiseAndDelay) {
  Job job = job_of("landmark", "barto-sutton", {},
                   {{"sensor_noise", 0.1}, {"action_noise", 0.2}, {"delay", 2.0}, {"max_steps", 50.0}});
  job.steps = 333;
  job.evaluation = {.episodes = 2, .every_steps = 100};
  const Pairing pairing(job);
  std::vector<int> seeds(2 * most_lanes(pairing) + 3);
  std::iota(seeds.begin(), seeds.end(), 1);
  for (const metahill::Run& run : play(pairing, seeds))
    EXPECT_TRUE(pack(pairing.job, run) == pack(pairing.job, play(pairing, {run.seed})[0])) << run.seed;
}

TEST(Series, AnEpisodeKeepsTheMeanOfWhatWasLogged) {
  const Pairing pairing(counting(20));
  const metahill::Run run = play(pairing, {1})[0];
  EXPECT_THAT(series_of(pairing.job, run, "count"), ::testing::ElementsAre(4.5, 4.5));
  EXPECT_THAT(series_of(pairing.job, run, "never"), ::testing::Each(::testing::IsNan()));
}

TEST(Measure, SeesWhatTheLearnerSummedOutsideItsFields) {
  const Pairing pairing(counting(20));
  EXPECT_EQ(metric_of(pairing, play(pairing, {1})[0], "undeclared_steps"), 20);
}

TEST(Divergence, GivesItsEpisodeStepAndFieldAndReplaysUpToThere) {
  const Pairing pairing(counting(1000, {{"diverges_at", 573.0}}));
  const metahill::Run run = play(pairing, {1})[0];
  EXPECT_EQ(run.status, Status::diverged);
  EXPECT_EQ(run.message, "the field 'steps' is not finite at step 3 of episode 58");
  std::tuple<int, int, bool> last;
  replay(pairing, run, episodes_begun(run), [&](const Moment& moment) {
    last = {moment.episode, moment.step, moment.last_step};
  });
  EXPECT_EQ(last, std::tuple(58, 3, true));
}

TEST(Divergence, InAnEvaluationIsThatOfTheRun) {
  Job job = counting(20, {{"diverges_at", 25.0}});
  job.evaluation = {.episodes = 1, .learns = true, .every_steps = 10};
  const metahill::Run run = play(Pairing(job), {1})[0];
  EXPECT_EQ(run.status, Status::diverged);
  EXPECT_THAT(run.message, ::testing::StartsWith("in the evaluation after 20 steps"));
}

}  // namespace
}  // namespace metahill::testing
