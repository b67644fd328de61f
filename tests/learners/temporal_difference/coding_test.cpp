#include "learners/temporal_difference/coding.hpp"

#include "metahill/runner/play.hpp"
#include "tests/learners/temporal_difference/corridor.hpp"

namespace metahill::testing {
namespace {

TEST(Coding, BoxesAreNumberedSenseBySenseAndEachGoalHasItsOwn) {
  const Pairing pairing(
      job_of("trunk", "sarsa", {{"features", "boxes"}, {"cuts", Rows{{0}, {}, {-1, 1}, {}, {}, {}}}}));
  const Coding coding(pairing.job.learner.parameters, pairing.offer);
  EXPECT_EQ(coding.size(), 12 * 6);
  ActiveFeatures<float> x(coding, pairing.offer);
  x.find({.goal = 2, .senses = {0, 5, 0.5F, 0, 0, 1}});
  EXPECT_THAT(x.numbers(), ::testing::ElementsAre(2 * 6 + 3 + 1));
}

TEST(Coding, WhatWillNotDoIsRefusedWithItsCause) {
  for (const auto& [world, values, cause] : std::vector<std::tuple<std::string, Given, std::string>>{
           {"cart-pole", {{"features", "table"}}, "a world that numbers its states"},
           {"cart-pole", {{"features", "boxes"}}, "cuts for each of the 4 senses"},
           {"cart-pole", {{"tiles", 25.0}}, "weights, and 4194304 is the most"},
           {"plant", {}, "needs the channel"}}) {
    const Job job = job_of(world, "sarsa", values);
    EXPECT_THAT([&] { return Pairing(job).disturbed; },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr(cause)));
  }
}

TEST(Coding, NoisyPlacesAndUnlistedGoalsAreTiled) {
  for (Job job : {job_of("grid", "sarsa", {}, {{"sensor_noise", 0.1}, {"max_steps", 50.0}}),
                  job_of("trunk", "sarsa", {}, {{"goals", "unseen"}, {"max_steps", 50.0}})}) {
    job.episodes = 3;
    const Pairing pairing(job);
    EXPECT_TRUE(Coding(pairing.job.learner.parameters, pairing.offer).tiles);
    EXPECT_EQ(play(pairing, {1}).front().status, Status::ok);
  }
}

TEST(Coding, AnEvaluationInMidEpisodeLeavesTrainingAlone) {
  for (const char* learner : {"sarsa", "q-learning", "actor-critic"}) {
    Job job = job_of("mountain-car", learner);
    job.steps = 3000;
    const std::vector<float> undisturbed = play(Pairing(job), {1}).front().state;
    job.evaluation.every_steps = 130;
    job.evaluation.episodes = 1;
    EXPECT_EQ(play(Pairing(job), {1}).front().state, undisturbed) << learner;
  }
}

}  // namespace
}  // namespace metahill::testing
