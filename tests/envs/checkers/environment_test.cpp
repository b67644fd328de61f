#include <set>

#include <gmock/gmock.h>

#include "envs/checkers/notation.hpp"
#include "envs/checkers/pdn.hpp"
#include "envs/checkers/player.hpp"
#include "metahill/api/scene.hpp"
#include "metahill/check/bench_top.hpp"
#include "metahill/runner/play.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::checkers {
namespace {

using testing::BenchTop;
using testing::Given;
using ::testing::HasSubstr;
using testing::job_of;

struct Dealt {
  std::string opening;
  Colour own_side;
  auto operator<=>(const Dealt&) const = default;  // NOLINT(modernize-use-nullptr): clang-tidy 14 misreads it
};

std::vector<Dealt> deal(const Given& world, int games) {
  BenchTop bench(job_of("checkers", "random", {}, world));
  std::vector<Dealt> dealt;
  for (int i = 0; i < games; ++i) {
    bench.begin();
    const auto& game = dynamic_cast<const Game&>(*bench.percept.game);
    EXPECT_FALSE(game.opponents_turn());
    dealt.push_back({fen(game.start()), game.own_side()});
  }
  return dealt;
}

double metric_of(Job job, int games, std::string_view name) {
  job.episodes = games;
  const Pairing pairing(job);
  const auto metric = std::ranges::find(pairing.job.metrics, name, &Metric::name);
  return play(pairing, {1})[0].metrics.at(metric - pairing.job.metrics.begin());
}

void expect_bad_world(const Given& world, const std::string& cause) {
  EXPECT_THAT([&] { Pairing(job_of("checkers", "random", {}, world)); },
              ::testing::ThrowsMessage<ParameterError>(HasSubstr(cause)));
}

TEST(CheckersWorld, DealsEachOfThe216OpeningsOnceToEachColour) {
  const std::vector<Dealt> dealt = deal({{"opponent", "random"}}, 432);
  EXPECT_EQ(std::set(dealt.begin(), dealt.end()).size(), 432);
  for (std::size_t i = 0; i < dealt.size(); i += 2) EXPECT_EQ(dealt[i].opening, dealt[i + 1].opening);
}

TEST(CheckersWorld, DeeperSearchWinsAndEqualPlayersSplitThePoints) {
  const auto score = [](double depth, const Given& world) {
    Job job = job_of("checkers", "samuel", {{"depth", depth}}, world);
    job.learns = false;
    return metric_of(job, 200, "score");
  };
  EXPECT_GT(score(2, {{"opponent", "random"}}), 0.9);
  EXPECT_NEAR(score(2, {{"opponent_depth", 2.0}}), 0.5, 0.08);
  EXPECT_LT(score(2, {{"opponent_depth", 4.0}}), 0.35);
  EXPECT_LT(metric_of(job_of("checkers", "random", {}, {{"opponent_depth", 2.0}}), 100, "score"), 0.1);
}

TEST(CheckersWorld, ASelfPlayerIsRankedByAFrozenCopyAgainstAFixedOpponent) {
  Job job = job_of("checkers", "random", {},
                   {{"opponent", "self"}, {"opponent_depth", 2.0}, {"match_games", 50.0}});
  EXPECT_EQ(Pairing(job).job.headline, "strength");
  EXPECT_NEAR(metric_of(job, 200, "score"), 0.5, 0.12);
  EXPECT_LT(metric_of(job, 2, "strength"), 0.1);
  job.evaluation = {.every = 2, .episodes = 50};
  EXPECT_LT(metric_of(job, 2, "evaluated_score"), 0.1);
}

TEST(CheckersWorld, ASavedOpponentPlaysByItsWeights) {
  const testing::Sandbox sandbox;
  const auto score_against = [&](const std::string& weights) {
    const std::string file = sandbox.write("player.txt", weights);
    Job job = job_of("checkers", "samuel", {{"depth", 2.0}},
                     {{"opponent", "saved"}, {"opponent_file", file}, {"opponent_depth", 2.0}});
    job.learns = false;
    return metric_of(job, 100, "score");
  };
  EXPECT_GT(score_against("# gives its men away\r\nmob, -5\r\n"), 0.9);
  EXPECT_LT(score_against("BACK 0.4\nOREO 0.4\nMOB 0.05\nKCENT 0.1\nDIAV 0.1"), 0.45);
}

TEST(CheckersWorld, APlayerFileReadsBackExactlyOrNamesItsFault) {
  const testing::Sandbox sandbox;
  std::vector<float> weights(38);
  weights[2] = 1.F / 3;
  weights[37] = -1e-7F;
  EXPECT_EQ(read_player(sandbox.write("player.txt", player_text(weights))), weights);
  const auto saved = [&](const std::string& text) {
    return Given{{"opponent", "saved"}, {"opponent_file", sandbox.write("player.txt", text).string()}};
  };
  expect_bad_world(saved("BACK 1\nOREOS 1"), "player.txt:2: 'OREOS' is not a term; did you mean 'OREO'");
  expect_bad_world(saved("BACK 0,5"), "BACK's weight '0,5' is not a number");
  expect_bad_world(saved("BACK 1\nBACK 2"), "BACK is given twice");
  expect_bad_world(saved(""), "holds no weight");
  expect_bad_world({{"opponent", "saved"}}, "needs `opponent_file`");
  expect_bad_world({{"opponent_file", "player.txt"}}, "only with `opponent: saved`");
}

TEST(CheckersWorld, StartsFromTheSetUpsAndOpeningsOfAFileAndSaysWhatItLeftOut) {
  const testing::Sandbox sandbox;
  const std::string file = sandbox.write("starts.pdn",
                                         "[FEN \"W:WK27,K23:B12,K28\"] 23-19 *\n"
                                         "1. 11-15 22-18 2. 15x22 *\n"
                                         "[FEN \"B:W14:B10\"] *\n"
                                         "1. 11-17 *\n");
  const Given world{{"starts", file}, {"opening_plies", 1.0}};
  std::set<std::string> openings;
  for (const Dealt& game : deal(world, 8)) openings.insert(game.opening);
  EXPECT_EQ(openings, (std::set<std::string>{"W:WK23,K27:B12,K28", fen(parse_fen("W:W21-32:B1-10,12,15"))}));
  EXPECT_THAT(Pairing(job_of("checkers", "random", {}, world)).world.caveat,
              ::testing::AllOf(HasSubstr("1 of 4 games (line 4"), HasSubstr("one move can end them: 1")));
  expect_bad_world({{"starts", sandbox.write("bad.pdn", "1. 11-17 *").string()}}, "bad.pdn:1: ply 1");
  expect_bad_world({{"opening_plies", 7.0}}, "only up to 6 plies");
}

TEST(CheckersWorld, CountsTheMastersMovesOnlyWhereThereWasAChoice) {
  const testing::Sandbox sandbox;
  // Only 4-8 keeps the man. The second master gives it away, and White's capture is forced.
  const std::string file =
      sandbox.write("masters.pdn", "[FEN \"B:W18:B4,10\"] 4-8 *\n[FEN \"B:W18:B4,10\"] 10-14 18x9 *");
  EXPECT_EQ(
      metric_of(job_of("checkers", "samuel", {{"depth", 1.0}}, {{"masters", file}}), 1, "master_agreement"),
      0.5);
  expect_bad_world({{"masters", sandbox.write("positions.pdn", "B:W18:B4,10").string()}},
                   "no move that was a choice");
}

TEST(CheckersWorld, AnActionThatIsNoMoveIsAnError) {
  BenchTop bench(job_of("checkers", "random"));
  bench.begin();
  for (const float action : {-1.F, 0.5F, 99.F, 1e30F}) EXPECT_THROW(bench.step({action}), std::out_of_range);
}

TEST(CheckersWorld, TheTranscriptAndThePictureShowTheGame) {
  BenchTop bench(job_of("checkers", "random", {}, {{"opening_plies", 0.0}}));
  bench.begin();
  Scene scene;
  bench.world->draw(scene);
  EXPECT_EQ(std::ranges::count(scene.panels.at(0).shapes, Shape::Kind::circle, &Shape::kind), 2 * 24);

  Outcome outcome = Outcome::running;
  while (outcome == Outcome::running) outcome = bench.step({0});
  EXPECT_EQ(outcome, Outcome::failure);
  const PdnGame game = parse_pdn(bench.world->transcript(), "transcript").games.at(0);
  EXPECT_EQ(game.result, "0-1");
  EXPECT_EQ(perft(game.stretches.at(0).moves.back().after, 1), 0);
}

TEST(CheckersWorld, IllustratesTheHyperplane) {
  Job job = job_of("checkers", "samuel");
  job.episodes = 20;
  const Pairing pairing(job);
  const std::vector<float> state = play(pairing, {1})[0].state;
  FrozenCopy copy(pairing, 1, state);
  Scene scene;
  pairing.environment->make(environment_setup(pairing, false))->illustrate(copy, scene);
  ASSERT_EQ(scene.panels.size(), 1);
  EXPECT_GT(std::ranges::count(scene.panels[0].shapes, Shape::Kind::circle, &Shape::kind), 100);
}

}  // namespace
}  // namespace metahill::checkers
