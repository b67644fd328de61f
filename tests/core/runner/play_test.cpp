#include "metahill/runner/play.hpp"

#include <numeric>

#include <gtest/gtest.h>

#include "metahill/check/bench_top.hpp"
#include "metahill/results/codec.hpp"

namespace metahill::testing {
namespace {

/// In the simple form. It wanders, and in about a third of its runs it then does as `fault` says.
class Wanderer final : public Learner {
 public:
  static AboutLearner about() {
    return {.name = "wanderer",
            .parameters = {Parameter::choice("fault", {"none", "throw", "action", "weight", "peek"}, "")}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) { return {}; }
  explicit Wanderer(const LearnerSetup& setup) : fault_(setup.parameters.text("fault")) {}

  void begin_run(bool /*starting*/, Random& random) override { faulty_ = random.uniform() < 0.3F; }
  void act(const Percept& /*percept*/, std::span<float> action, Random& random) override {
    random.fill_uniform(action, -1, 1);
    if (strikes("throw")) throw std::runtime_error("lost");
    if (strikes("action")) action[0] = std::numeric_limits<float>::infinity();
  }
  void learn(const Percept& percept, const Feedback& feedback, Random& /*random*/) override {
    steps_ += strikes("weight") ? not_told : 1;
    const bool told = !percept.senses.empty() || !percept.pose.empty() || !percept.successors.empty() ||
                      !feedback.teacher.empty() || !feedback.success.empty() || percept.goal != 0 ||
                      !std::isnan(percept.state) || !std::isnan(feedback.payoff) ||
                      !std::isnan(feedback.next->payoff);
    if (fault_ == "peek" && told) throw std::runtime_error("told something");
  }
  void fields(Fields& visit) override { visit.weights("steps", steps_); }

 private:
  [[nodiscard]] bool strikes(const char* fault) const { return faulty_ && steps_ == 3 && fault_ == fault; }

  std::string fault_;
  bool faulty_ = false;
  float steps_ = 0;
};
METAHILL_REGISTER(Wanderer);

std::vector<Run> play_seeds(const Job& job, int count) {
  std::vector<int> seeds(count);
  std::iota(seeds.begin(), seeds.end(), 1);
  return play(Pairing(job), seeds);
}

Job wandering(const std::string& fault, const std::string& world = "landmark") {
  Job job = job_of(world, "wanderer", {{"fault", fault}}, {{"max_steps", 8.0}});
  job.episodes = 4;
  return job;
}

TEST(Play, AFaultCostsOnlyItsOwnRun) {
  const std::vector<metahill::Run> sound = play_seeds(wandering("none"), 40);
  for (const auto& [fault, status] :
       {std::pair{"throw", Status::failed}, {"action", Status::diverged}, {"weight", Status::diverged}}) {
    int struck = 0;
    for (const metahill::Run& run : play_seeds(wandering(fault), 40)) {
      if (run.status == Status::ok) {
        EXPECT_EQ(run.episodes, sound[run.seed - 1].episodes);
      } else {
        ++struck;
        EXPECT_EQ(run.status, status);
        EXPECT_TRUE(std::isnan(run.metrics[0]));
      }
    }
    EXPECT_NEAR(struck, 12, 8) << fault;
  }
}

TEST(Play, UndeclaredChannelsHoldNothing) {
  for (const char* world : {"trunk", "landmark"}) {
    for (const metahill::Run& run : play_seeds(wandering("peek", world), 3)) EXPECT_EQ(run.message, "");
  }
}

TEST(Play, ATimeOutCountsInFull) {
  const metahill::Run run = play_seeds(wandering("none", "trunk"), 1)[0];
  EXPECT_EQ(run.episodes[0], Episode::of(8, Outcome::timeout));
  EXPECT_EQ(run.state, std::vector{static_cast<float>(run.total_steps)});
  EXPECT_EQ(run.metrics[0], static_cast<double>(run.total_steps) / 4);
}

TEST(Play, ARunIsTheSameAloneAndInARefilledLane) {
  Job job = job_of("trunk", "samuel");
  job.episodes = 40;
  const metahill::Run among = play_seeds(job, 40).back();
  const metahill::Run alone = play(Pairing(job), {40})[0];
  EXPECT_EQ(among.episodes, alone.episodes);
  EXPECT_EQ(among.state, alone.state);
}

TEST(Play, WideLanesGiveTheSameRunsWithTimeOutsAndEvaluation) {
  Job job = job_of("landmark", "barto-sutton", {}, {{"max_steps", 9.0}});
  job.episodes = 70;
  job.evaluation = {.every = 30, .episodes = 5};
  const Pairing pairing(job);
  ASSERT_EQ(most_lanes(pairing), lane_count<Wide>);
  for (const metahill::Run& run : play_seeds(job, 2 * lane_count<Wide> + 3))
    EXPECT_TRUE(pack(pairing.job, run) == pack(pairing.job, play(pairing, {run.seed})[0])) << run.seed;
}

TEST(Play, EvaluationChangesNothingAndShowsLearning) {
  Job job = job_of("landmark", "barto-sutton");
  job.episodes = 50;
  const std::vector<metahill::Run> plain = play_seeds(job, 20);
  job.evaluation = {.every = 20, .episodes = 30};
  for (const metahill::Run& run : play_seeds(job, 20)) {
    EXPECT_EQ(run.episodes, plain[run.seed - 1].episodes);
    EXPECT_EQ(run.state, plain[run.seed - 1].state);
    ASSERT_EQ(run.checkpoints.size(), 4);
    EXPECT_EQ(run.checkpoints.back().trained, 50);
    EXPECT_GT(run.checkpoints.front().metrics[0], 5 * run.checkpoints.back().metrics[0]);
  }
}

TEST(Play, TuningSeedsAreOtherSeeds) {
  Job job = job_of("landmark", "random");
  job.episodes = 5;
  const metahill::Run reported = play_seeds(job, 1)[0];
  job.tuning = true;
  EXPECT_NE(play_seeds(job, 1)[0].episodes, reported.episodes);
}

/// Its weights are so many that a few copies pile up. The first counts its steps.
class Hoarder final : public Learner {
 public:
  static inline int most_ahead = 0, taught = 0;

  static AboutLearner about() {
    return {.name = "hoarder",
            .parameters = {Parameter::integer("throws_at", -1, "")},
            .actions = {ActionKind::choice}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) {
    return {.metrics = {{"taught"}}};
  }
  explicit Hoarder(const LearnerSetup& setup)
      : frozen_(setup.frozen), throws_at_(setup.parameters.integer("throws_at")) {}

  void act(const Percept& /*percept*/, std::span<float> action, Random& /*random*/) override {
    std::ranges::fill(action, 0);
    if (!frozen_) return;
    if (static_cast<int>(w_[0]) == throws_at_) throw std::runtime_error("told to");
    most_ahead = std::max(most_ahead, taught - static_cast<int>(w_[0]));
  }
  void learn(const Percept& /*percept*/, const Feedback& /*feedback*/, Random& /*random*/) override {
    taught = static_cast<int>(++w_[0]);
  }
  void fields(Fields& visit) override { visit.weights("w", w_); }
  void measure(Measures& measures) override { measures.set("taught", w_[0]); }

 private:
  bool frozen_;
  int throws_at_;
  std::vector<float> w_ = std::vector<float>(1 << 20);
};
METAHILL_REGISTER(Hoarder);

Job hoarding(double throws_at) {
  Job job = job_of("bandit", "hoarder", {{"throws_at", throws_at}});
  job.episodes = 20;
  job.evaluation = {.every = 1, .episodes = 1};
  return job;
}

TEST(Play, LargeCopiesAreTestedWhileTheirRunGoesOn) {
  const Pairing pairing(hoarding(-1));
  const metahill::Run run = play(pairing, {1}).front();
  EXPECT_EQ(Hoarder::most_ahead, 4);
  ASSERT_EQ(run.checkpoints.size(), 21);
  for (const Checkpoint& checkpoint : run.checkpoints)
    EXPECT_EQ(checkpoint.metrics[pairing.job.index_of("taught")], checkpoint.trained);
  EXPECT_EQ(play(Pairing(hoarding(2)), {1}).front().message, "in evaluation: told to");
}

/// It pays at its first step alone, and at the others leaves the feedback as it finds it.
class Miser final : public Environment {
 public:
  static AboutEnvironment about() { return {.name = "miser", .max_steps = 5}; }
  static World describe(const Parameters& /*parameters*/, Cache& /*cache*/) {
    return {.offer = {.channels = {Channel::reward}, .action = {ActionKind::choice, {"wait"}}}};
  }
  explicit Miser(const EnvironmentSetup& /*setup*/) {}

  void begin_episode(bool /*starting*/, float /*trained*/, Random& /*tasks*/) override { first_ = true; }
  void observe(Percept& /*percept*/) override {}
  float step(std::span<const float> /*action*/, Feedback& feedback, Random& /*noise*/) override {
    if (std::exchange(first_, false)) feedback.reward += 1;
    return code(Outcome::running);
  }

 private:
  bool first_ = true;
};
METAHILL_REGISTER(Miser);

TEST(Play, ARewardIsPaidOnce) {
  Job job = job_of("miser", "random");
  job.episodes = 3;
  EXPECT_EQ(play_seeds(job, 1)[0].series, (std::vector{1.F, 1.F, 1.F}));
}

}  // namespace
}  // namespace metahill::testing
