#include <fmt/format.h>
#include <gtest/gtest.h>

#include "metahill/api/environment.hpp"
#include "metahill/api/learner.hpp"
#include "metahill/runner/run_study.hpp"
#include "metahill/stats/analysis.hpp"
#include "metahill/study/load.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

/// Its answer is the cost, which is skewed noise whatever the salt. A `gain` is a real one.
class Salted final : public Learner {
 public:
  static AboutLearner about() {
    return {"salted",
            "",
            {Parameter::integer("salt", 0, ""), Parameter::real("gain", 0, "")},
            {ActionKind::pattern}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) { return {}; }
  explicit Salted(const LearnerSetup& setup)
      : salt_(setup.parameters.integer("salt")), gain_(setup.parameters.real("gain")) {}

  void act(const Percept& /*percept*/, std::span<float> action, Random& random) override {
    action[0] = -std::log(1 - Random(mix({random.bits(), salt_})).uniform()) - gain_;
  }
  void learn(const Percept& /*percept*/, const Feedback& /*feedback*/, Random& /*random*/) override {}
  void fields(Fields& /*visit*/) override {}

 private:
  std::uint64_t salt_;
  float gain_;
};
METAHILL_REGISTER(Salted);

class Cost final : public Environment {
 public:
  static AboutEnvironment about() { return {.name = "cost", .episodes = 1}; }
  static World describe(const Parameters& /*parameters*/, Cache& /*cache*/) {
    return {.offer = {.action = {ActionKind::pattern, {"cost"}}}, .metrics = {{"cost"}}, .headline = "cost"};
  }
  explicit Cost(const EnvironmentSetup& /*setup*/) {}

  void begin_episode(bool /*starting*/, float /*trained*/, Random& /*tasks*/) override {}
  void observe(Percept& /*percept*/) override {}
  float step(std::span<const float> action, Feedback& /*feedback*/, Random& /*noise*/) override {
    cost_ = action[0];
    return code(Outcome::completed);
  }
  void measure(int /*lane*/, Probe& /*learner*/, Measures& measures) override { measures.set("cost", cost_); }

 private:
  float cost_ = 0;
};
METAHILL_REGISTER(Cost);

/// In how many studies some difference is declared.
int declared(const std::string& challenger, int studies) {
  const Sandbox box;
  int count = 0;
  for (int seed = 0; seed < studies; ++seed) {
    run_study(
        parse_study(fmt::format(
            "{{seed: {}, seeds: 20, environments: cost, learners: [salted, {{type: salted, name: b, {}}}]}}",
            seed, challenger)),
        box.path());
    const Results results(box.path());
    count += std::ranges::any_of(Analysis(results).comparisons(0, "cost"), &Comparison::established) ? 1 : 0;
  }
  std::printf("%s: %d of %d\n", challenger.c_str(), count, studies);
  return count;
}

TEST(FalseGains, TuningASaltFindsNone) {
  EXPECT_LE(declared("salt: {tune: {from: 1, to: 50, step: 1}}", 200), 16);
}
TEST(FalseGains, TwoSaltsDoNotDiffer) { EXPECT_LE(declared("salt: 1", 200), 16); }
TEST(FalseGains, TheBestOfASweepDoesNotStandOut) {
  EXPECT_LE(declared("salt: {sweep: {from: 1, to: 40, step: 1}}", 100), 8);
}
TEST(FalseGains, ARealGainIsFound) { EXPECT_GE(declared("salt: 1, gain: 1.5", 20), 18); }

}  // namespace
}  // namespace metahill::testing
