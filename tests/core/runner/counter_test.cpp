#include <gtest/gtest.h>

#include "metahill/api/environment.hpp"
#include "metahill/api/learner.hpp"
#include "metahill/check/bench_top.hpp"

// A world and a learner whose every figure can be worked out by hand, for the tests in this folder.
namespace metahill::testing {
namespace {

/// A count of steps. Choosing 1 pays 1, and choosing 2 ends the episode. It senses the count and the last
/// choice.
template <class R>
class Counter final : public BasicEnvironment<R> {
 public:
  static AboutEnvironment about() {
    return {.name = "counter",
            .parameters = {Parameter::real("ends_with", code(Outcome::failure), ""),
                           Parameter::flag("lasting_succeeds", false, "")},
            .max_steps = 10};
  }
  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    return {.offer = {.channels = {Channel::senses, Channel::reward},
                      .action = {ActionKind::choice, {"wait", "earn", "stop"}},
                      .senses = {"count", "last choice", "constant"},
                      .states = 1,
                      .sense_ranges = {{0, 10}, {0, 2}, {1, 1}}},
            .time_limit = parameters.flag("lasting_succeeds") ? Outcome::success : Outcome::timeout};
  }
  explicit Counter(const EnvironmentSetup& setup) : ending_(setup.parameters.real("ends_with")) {}

  void begin_episode(Mask<R> starting, R /*trained*/, BasicRandom<R>& /*tasks*/) override {
    count_ = select(starting, 0.F, count_);
    last_ = select(starting, 0.F, last_);
  }
  void observe(BasicPercept<R>& percept) override {
    percept.state = 0.F;
    if (!percept.senses.empty()) percept.senses = {count_, last_, R(1.F)};
  }
  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    count_ += 1.F;
    last_ = feedback.moved[0] = action[0];
    feedback.reward = indicator(action[0] == 1.F);
    return select(action[0] == 2.F, ending_, code(Outcome::running));
  }

 private:
  R count_ = 0.F, last_ = 0.F;
  float ending_;
};
METAHILL_REGISTER(Counter);

/// Always makes one choice, and counts its steps.
class Chooser final : public Learner {
 public:
  static AboutLearner about() {
    return {.name = "chooser",
            .parameters = {Parameter::real("choice", 1, ""), Parameter::real("diverges_at", 0, "")},
            .actions = {ActionKind::choice}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) {
    return {.channels = {Channel::senses, Channel::reward},
            .metrics = {{"undeclared_steps", "", Better::neither}},
            .series = {"count", "never"}};
  }
  explicit Chooser(const LearnerSetup& setup)
      : choice_(setup.parameters.real("choice")), diverges_at_(setup.parameters.real("diverges_at")) {}

  void act(const Percept& /*percept*/, std::span<float> action, Random& /*random*/) override {
    action[0] = choice_;
  }
  void learn(const Percept& percept, const Feedback& feedback, Random& /*random*/) override {
    feedback.log("count", percept.senses[0]);
    ++undeclared_steps_;
    if (++steps_ == diverges_at_) steps_ = std::numeric_limits<float>::infinity();
  }
  void fields(Fields& visit) override { visit.weights("steps", steps_); }
  void measure(Measures& measures) override { measures.set("undeclared_steps", undeclared_steps_); }

 private:
  float choice_, diverges_at_;
  float steps_ = 0, undeclared_steps_ = 0;
};
METAHILL_REGISTER(Chooser);

TEST(Counter, IsRankedByItsReturnAsItOffersAReward) {
  const Job job = Pairing(job_of("counter", "chooser")).job;
  EXPECT_EQ(job.headline, "late_return");
  EXPECT_EQ(job.metric("late_return")->better, Better::higher);
  EXPECT_EQ(job.series, (Texts{"return", "count", "never"}));
}

}  // namespace
}  // namespace metahill::testing
