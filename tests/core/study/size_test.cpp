#include <fmt/format.h>
#include <gmock/gmock.h>

#include "metahill/api/learner.hpp"
#include "tests/core/study/studies.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

/// Claims so many values, and never touches them.
class Vast final : public Learner {
 public:
  static AboutLearner about() {
    return {.name = "vast", .parameters = {Parameter::integer("values", 1, "").within(1, 1e9)}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) { return {}; }
  explicit Vast(const LearnerSetup& setup) : size_(setup.parameters.integer("values")) {}

  void act(const Percept& /*percept*/, std::span<float> /*action*/, Random& /*random*/) override {}
  void learn(const Percept& /*percept*/, const Feedback& /*feedback*/, Random& /*random*/) override {}
  void fields(Fields& visit) override { visit.weights("w", std::span(&first_, size_)); }

 private:
  std::size_t size_;
  float first_ = 0;
};

TEST(Size, RefusesAStateThatCouldNotBeStored) {
  detail::register_component<Vast>({.built_in = true});  // a plug-in is not constructed before its runs
  EXPECT_EQ(complaint("{environments: landmark, learners: {type: vast, values: 240000000}}"), "accepted");
  EXPECT_THAT(complaint("{environments: landmark, learners: {type: vast, values: 240000001}}"),
              HasSubstr("would store 240000001 values"));
}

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

TEST(Size, CountsTheEpisodesThatAWorldSets) {
  EXPECT_THAT(
      complaint("{seeds: 20000, learners: hebb, environments: {type: conditioning, protocol: 1000000 A+US}}"),
      HasSubstr("20000000000 episodes"));
}

TEST(Size, RefusesATimeLimitThatCutsEveryEpisodeShort) {
  for (const auto& [world, steps] :
       {std::pair{"memory", 20}, {"cloud", 50}, {"points", 500}, {"echo", 2000}, {"plant", 50}}) {
    const auto cut_at = [world = world](int limit) {
      return complaint(
          fmt::format("learners: random\nenvironments:\n  - type: {}\n    max_steps: {}", world, limit));
    };
    EXPECT_THAT(cut_at(steps - 1), HasSubstr("s.yaml:4: max_steps: it would cut every")) << world;
    EXPECT_THAT(cut_at(steps), Not(HasSubstr("max_steps"))) << world;
  }
}

}  // namespace
}  // namespace metahill::testing
