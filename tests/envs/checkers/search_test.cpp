#include <gtest/gtest.h>

#include "envs/checkers/notation.hpp"
#include "metahill/toolkit/game_search.hpp"
#include "tests/envs/checkers/random_play.hpp"

namespace metahill::checkers {
namespace {

/// Plain minimax, with no pruning.
float minimax(const Game& rules, const LinearEvaluation& evaluation, const Board& board, int ply, int depth) {
  if (ply >= depth && !must_capture(board) && can_step(board)) {
    return evaluation(rules, std::bit_cast<GamePosition>(board));
  }
  float best = static_cast<float>(ply) - won_game;
  for (const Move& move : legal_moves(board)) {
    best = std::max(best, -minimax(rules, evaluation, move.after, ply + 1, depth));
  }
  return best;
}

TEST(Search, ReturnsTheValueOfMinimaxWithAMoveAndALeafThatHaveIt) {
  std::mt19937_64 random(3);
  for (const Board& board : random_positions(6)) {
    LinearEvaluation evaluation{.terms = random() % 4 == 0 ? 0 : random() >> 26};
    for (float& weight : evaluation.weights) weight = static_cast<float>(random() % 201) / 1000 - 0.1F;
    const int depth = 1 + static_cast<int>(random() % 4);
    const Game game(board);
    const SearchResult found = search(game, evaluation, depth, random());

    ASSERT_EQ(found.value, minimax(game, evaluation, board, 0, depth)) << fen(board);
    ASSERT_EQ(found.value, -minimax(game, evaluation, legal_moves(board).at(found.move).after, 1, depth));
    ASSERT_EQ(found.value,
              found.leaf_sign() * (found.evaluated ? evaluation(game, found.leaf)
                                                   : static_cast<float>(found.leaf_ply) - won_game));
  }
}

TEST(Search, Prunes) { EXPECT_LT(search(Game(), {}, 8, 0).nodes, perft(first_position, 8) / 20); }

TEST(Search, LooksPastItsDepthWhileACaptureIsDue) {
  // 10-14 and 10-15 both lose the man.
  const Game game(parse_fen("B:W18:B4,10"));
  for (std::uint64_t tie_break = 0; tie_break < 6; ++tie_break) {
    const Move move = legal_moves(game.board()).at(search(game, {}, 1, tie_break).move);
    EXPECT_EQ(move_text(game.board(), move), "4-8");
  }
}

TEST(Search, TakesARepetitionWhenBehind) {
  Game game(parse_fen("B:WK32,K29:BK1"));
  for (const char* move : {"1-5", "32-28", "5-1", "28-32"}) game.play(moves_meant(game.board(), move).at(0));
  const SearchResult found = search(game, {}, 2, 0);
  EXPECT_EQ(move_text(game.board(), legal_moves(game.board()).at(found.move)), "1-5");
  EXPECT_EQ(found.value, 0);
  EXPECT_FALSE(found.evaluated);
}

TEST(Search, BreaksTiesEvenly) {
  std::array<int, 7> chosen{};
  for (std::uint64_t tie_break = 0; tie_break < 5040; ++tie_break)
    ++chosen.at(search(Game(), {}, 1, tie_break).move);
  for (const int times : chosen) EXPECT_EQ(times, 720);
}

}  // namespace
}  // namespace metahill::checkers
