#include <gmock/gmock.h>

#include "envs/checkers/notation.hpp"
#include "tests/envs/checkers/random_play.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::checkers {
namespace {

std::string moves_in(std::string_view position) {
  const Board board = parse_fen(position);
  return move_list(board, legal_moves(board));
}

void play_all(Game& game, std::initializer_list<std::string_view> moves) {
  for (const std::string_view move : moves) game.play(moves_meant(game.board(), move).at(0));
}

// Aart Bik's published counts.
TEST(Perft, MatchesThePublishedCounts) {
  const std::vector<std::uint64_t> published{1,     7,      49,     302,     1469,    7361,
                                             36768, 179740, 845931, 3963680, 18391564};
  for (int depth = 0; depth < std::ssize(published); ++depth) {
    EXPECT_EQ(perft(first_position, depth, Counting::bulk), published[depth]);
    EXPECT_EQ(perft(first_position, depth, Counting::each_leaf), published[depth]);
  }
}

TEST(Perft, AgreesBetweenColoursAndWaysOfCountingWithKingsOnTheBoard) {
  for (const Board& board : random_positions(20)) {
    ASSERT_EQ(perft(board, 3, Counting::bulk), perft(board.swapped(), 3, Counting::each_leaf)) << fen(board);
  }
}

TEST(Perft, CommandPrintsTheCountAlone) {
  const testing::Sandbox sandbox;
  EXPECT_EQ(sandbox.metahill({"checkers", "perft", "6"}).out, "36768\n");
  EXPECT_EQ(sandbox.metahill({"checkers", "perft", "1", "--fen", "B:W14,15,22,23:BK10"}).out, "2\n");
  const testing::Finished refused = sandbox.metahill({"checkers", "perft", "1", "--fen", "B:W33:B1"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, ::testing::HasSubstr("'33' is not a square"));
}

TEST(Rules, CapturingIsForcedButNeedNotBeTheLongest) {
  EXPECT_EQ(moves_in("B:W14,16,22:B9,12"), "9x18x25, 12x19");
}

TEST(Rules, MenGoForwardOnlyAndMayTakeKings) {
  EXPECT_EQ(moves_in("B:W14:B18"), "18-22, 18-23");
  EXPECT_EQ(moves_in("B:WK22:B18"), "18x25");
  EXPECT_EQ(moves_in("B:W32:BK18"), "18-14, 18-15, 18-22, 18-23");
}

TEST(Rules, CrowningEndsTheMove) {
  EXPECT_EQ(moves_in("B:W26,27:B22"), "22x31");
  EXPECT_EQ(fen(legal_moves(parse_fen("B:W26,27:B22"))[0].after), "W:W27:BK31");
  EXPECT_EQ(moves_in("B:W26,27:BK22"), "22x31x24");
}

TEST(Rules, AKingMayJumpInACircle) {
  EXPECT_EQ(moves_in("B:W14,15,22,23:BK10"), "10x17x26x19x10, 10x19x26x17x10");
  for (const Move& move : legal_moves(parse_fen("B:W14,15,22,23:BK10")))
    EXPECT_EQ(fen(move.after), "W:W:BK10");
}

TEST(Rules, TheLongestCaptureKeepsItsWholePath) {
  const Board board = parse_fen("B:W6,7,8,14,15,16,22,23,24:BK4");
  const auto takes_all = [](const Move& move) {
    return move.after.mover == 0 && move.path.numbers().size() == 10;
  };
  EXPECT_THAT(legal_moves(board), ::testing::Contains(::testing::Truly(takes_all)));
}

TEST(Referee, HavingNoMoveLoses) {
  const Game game(parse_fen("B:W32:B28"));
  EXPECT_EQ(game.winner(), Colour::white);
  EXPECT_EQ(game.result(), "0-1");
}

TEST(Referee, TheThirdOccurrenceDraws) {
  Game game(parse_fen("B:WK32:BK1"));
  play_all(game, {"1-5", "32-28", "5-1", "28-32", "1-5", "32-28", "5-1"});
  EXPECT_EQ(game.ending(), Ending::none);
  play_all(game, {"28-32"});
  EXPECT_EQ(game.ending(), Ending::repetition);
  EXPECT_EQ(game.result(), "1/2-1/2");
}

TEST(Referee, EightyPliesOfKingsMovesDrawAndAMansMoveStartsTheCountAgain) {
  Game game(parse_fen("B:WK32,K29:BK1,K4,2"));
  const auto wander = [&](int plies) {
    for (int ply = 0; ply < plies; ++ply) {
      ASSERT_EQ(game.ending(), Ending::none);
      const std::vector<Move> moves = legal_moves(game.board());
      const auto idle = std::ranges::find_if(moves, [&](const Move& move) {
        Game next = game;
        next.play(move);
        return move.after.kings != game.board().kings && !must_capture(move.after) &&
               !must_capture(move.after.passed()) && next.ending() != Ending::repetition;
      });
      ASSERT_NE(idle, moves.end());
      game.play(*idle);
    }
  };
  play_all(game, {"4-8", "29-25", "2-7"});
  wander(80);
  EXPECT_EQ(game.ending(), Ending::no_progress);
}

TEST(Referee, RefusesAMoveNumberThatDoesNotExist) { EXPECT_THROW(Game().play(7), std::out_of_range); }

}  // namespace
}  // namespace metahill::checkers
