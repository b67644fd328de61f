#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include "metahill/api/game_tree.hpp"
#include "metahill/check/bench_top.hpp"
#include "metahill/runner/play.hpp"

namespace metahill::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatNear;

/// A game with one move in every position, so that a test sets all that a rule sees.
class Corridor final : public GameTree {
 public:
  /// As the learner's side sees it.
  struct Place {
    float material = 0;
    std::array<float, 3> terms{};
  };

  explicit Corridor(std::vector<Place> all) : places(std::move(all)) {}

  GamePosition position() const override { return {ply}; }
  bool opponents_turn() const override { return ply % 2 == 1; }
  bool seen_before(const GamePosition& /*position*/) const override { return false; }
  int expand(const GamePosition& from, Successors& successors) const override {
    successors[0] = {from[0] + 1};
    return 1;
  }
  bool quiet(const GamePosition& /*position*/) const override { return true; }
  float material(const GamePosition& at) const override { return side(at) * place(at).material; }
  std::span<const std::string_view> term_names() const override { return {}; }
  void terms(const GamePosition& at, TermSet wanted, float* values) const override {
    for (; wanted != 0; wanted &= wanted - 1) {
      const std::size_t term = std::countr_zero(wanted);
      *values++ = term < 3 ? side(at) * place(at).terms[term] : 0;
    }
  }

  std::vector<Place> places;
  std::uint64_t ply = 0;

 private:
  static float side(const GamePosition& at) { return at[0] % 2 == 0 ? 1 : -1; }
  const Place& place(const GamePosition& at) const { return places.at(at[0]); }
};

struct GameBench : BenchTop {
  explicit GameBench(const char* rule, Given values = {})
      : BenchTop(job_of("checkers", "samuel", shallow(rule, std::move(values)))) {}

  static Given shallow(const char* rule, Given values) {
    values.insert({{"rule", rule}, {"depth", 1.0}, {"terms", Texts{"ADV", "APEX", "BACK"}}});
    return values;
  }

  /// With a stride of 2 the opponent is another; with 1 the learner plays both sides.
  void walk(const std::vector<Corridor::Place>& places, Outcome outcome, int stride = 2) {
    Corridor game(places);
    percept.game = &game;
    for (; game.ply + 1 < places.size(); game.ply += stride) {
      act();
      learn();
    }
    feedback.outcome = code(outcome);
    learner->end_episode(true, feedback);
  }
};

/// The first choice looks level, and a man is lost by the next turn.
const std::vector<Corridor::Place> goes_badly{{}, {0, {2, -1, 0}}, {}, {-1}};
const std::vector<Corridor::Place> goes_well{{}, {0, {2, -1, 0}}, {}, {1}};

TEST(SamuelOnGames, SignRuleMovesEachWeightByOneStepBothWays) {
  GameBench bench("sign", {{"sign_step", 0.25}});
  bench.walk(goes_badly, Outcome::timeout);
  EXPECT_THAT(bench.get("weights", 3), ElementsAre(-0.25, 0.25, 0));

  GameBench other("sign", {{"sign_step", 0.25}});
  other.walk(goes_well, Outcome::timeout);
  EXPECT_THAT(other.get("weights", 3), ElementsAre(0.25, -0.25, 0));
}

TEST(SamuelOnGames, OneSidedRuleActsOnlyOnOvervaluingAndRaisesWhatDidNotContribute) {
  GameBench bench("one-sided", {{"sign_step", 0.25}, {"halving", 1e9}});
  bench.set("weights", {0.125, 0.125, 0});
  bench.walk(goes_well, Outcome::timeout);
  EXPECT_THAT(bench.get("weights", 3), ElementsAre(0.125, 0.125, 0));
  bench.walk(goes_badly, Outcome::timeout);
  EXPECT_THAT(bench.get("weights", 3), ElementsAre(-0.125, 0.375, 0.25));
}

TEST(SamuelOnGames, TheSignRuleCanBeConfinedToOvervaluedBoards) {
  GameBench both("sign", {});
  GameBench confined("sign", {{"overvalued_only", true}});
  for (GameBench* bench : {&both, &confined}) bench->walk(goes_badly, Outcome::timeout);
  const std::vector<float> learned = both.get("weights", 3);
  EXPECT_NE(learned, std::vector<float>(3));
  EXPECT_EQ(confined.get("weights", 3), learned);
  for (GameBench* bench : {&both, &confined}) bench->walk(goes_well, Outcome::timeout);
  EXPECT_NE(both.get("weights", 3), learned);
  EXPECT_EQ(confined.get("weights", 3), learned);
}

TEST(SamuelOnGames, GradientRuleFollowsItsEquation) {
  GameBench bench("gradient", {{"learning_rate", 1.5}, {"trace", 0.5}});
  bench.walk(goes_badly, Outcome::failure);
  const float u = std::tanh(-0.2F);
  const float step = 0.05F * (u + 0.5F * (-1 - u));
  // Each mean square is over ten assumed ones, a zero from the last turn, and this term's square.
  EXPECT_THAT(bench.get("weights", 3),
              ElementsAre(FloatNear(step * 2 / (14.F / 12), 1e-6), FloatNear(-step / (11.F / 12), 1e-6), 0));
}

TEST(SamuelOnGames, LearnsNothingWhereOneSideLeadsByMoreThanTheGate) {
  GameBench bench("sign", {{"gate", 1.0}});
  bench.walk({{}, {1.5, {2, -1, 0}}, {}, {3}}, Outcome::success);
  EXPECT_THAT(bench.get("weights", 3), ElementsAre(0, 0, 0));
}

TEST(SamuelOnGames, WhenPlayingItselfTheOtherSideLearnsFromTheOppositeResult) {
  GameBench bench("sign", {{"sign_step", 0.25}});
  // The other side chose the board on which the learner's side has more ADV, and lost.
  bench.walk({{}, {}, {0, {1, 0, 0}}}, Outcome::success, 1);
  EXPECT_THAT(bench.get("weights", 3), ElementsAre(0.25, 0, 0));
}

/// ADV goes with a gain three times, and APEX against it once.
const std::vector<Corridor::Place> three_gains{
    {0, {1, -1, 0}}, {}, {0, {1, 0, 0}}, {1}, {0, {1, 0, 0}}, {1}, {}, {1}};

TEST(SamuelOnGames, CorrelationsBecomePowersOfTwo) {
  GameBench bench("correlation");
  bench.walk(three_gains, Outcome::draw);
  EXPECT_THAT(bench.get("correlations", 3),
              ElementsAre(FloatNear(1 - std::pow(15.F / 16, 3), 1e-6), -1.F / 16, 0));
  EXPECT_THAT(bench.get("weights", 3), ElementsAre(0.125, -0.0625, 0));  // APEX is 2.8 times weaker.
}

TEST(SamuelOnGames, TheWeakestTermGoesToTheBackOfTheReserve) {
  GameBench bench("correlation", {{"marks", 3.0}});
  bench.walk(three_gains, Outcome::draw);
  EXPECT_THAT(bench.get("queue", 4), ElementsAre(0, 1, 3, 4));
  EXPECT_EQ(bench.get("queue", 38).back(), 2);
}

TEST(SamuelOnGames, BetaTakesAlphasWeightsOnAWinAndThreeLossesCostAlphaItsLeadingTerm) {
  GameBench bench("correlation");
  bench.walk(three_gains, Outcome::draw);
  EXPECT_THAT(bench.get("beta", 2), ElementsAre(0, 0));
  bench.walk({}, Outcome::success);
  for (int losses = 0; losses < 3; ++losses) {
    EXPECT_EQ(bench.get("weights", 1)[0], 0.125);
    bench.walk({}, Outcome::failure);
  }
  EXPECT_THAT(bench.get("weights", 2), ElementsAre(0, -0.125));
  EXPECT_THAT(bench.get("beta", 2), ElementsAre(0.125, -0.0625));
}

TEST(SamuelOnGames, RefusesAnUnknownTermAndHasNoRuleOnAControlWorld) {
  EXPECT_THAT(
      [] {
        Pairing(job_of("checkers", "samuel", {{"terms", Texts{"BAK"}}}));
      },
      ::testing::ThrowsMessage<ParameterError>(::testing::HasSubstr("did you mean 'BACK'")));
  EXPECT_FALSE(
      Pairing(job_of("trunk", "samuel", {{"rule", "sign"}})).job.learner.parameters.values.contains("rule"));
}

TEST(SamuelOnGames, LearnsToBeatMaterialAtEqualDepth) {
  Job job = job_of("checkers", "samuel");
  job.episodes = 400;
  const Pairing pairing(job);
  const std::vector<double> scores = series_of(pairing.job, play(pairing, {1})[0], "score");
  EXPECT_GT(std::accumulate(scores.begin() + 200, scores.end(), 0.0) / 200, 0.62);
}

}  // namespace
}  // namespace metahill::testing
