#include "envs/checkers/pdn.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "envs/checkers/notation.hpp"
#include "tests/envs/checkers/random_play.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::checkers {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

/// Each game's moves in full, or its fault.
std::vector<std::string> readings(const std::string& text) {
  const PdnFile file = read_pdn(testing::Sandbox().write("games.pdn", text));
  std::vector<std::string> games;
  for (const PdnGame& game : file.games) {
    std::string& shown = games.emplace_back();
    for (const Stretch& stretch : game.stretches) {
      for (std::size_t ply = 0; ply < stretch.moves.size(); ++ply)
        shown += move_text(stretch.before(ply), stretch.moves[ply]) + " ";
    }
    shown += game.fault ? std::to_string(game.fault->line) + ": " + game.fault->cause : game.result;
  }
  return games;
}

void expect_refusal(const std::string& text, const std::string& cause) {
  EXPECT_THAT([&] { readings(text); }, ThrowsMessage<InputError>(HasSubstr(cause)));
}

TEST(Pdn, ReadsAGameHoweverItIsWritten) {
  for (const char* text : {
           "[Event \"x\"]\n[Result \"1-0\"]\n1. 11-15 22-18 2. 15x22 25x18 1-0",
           "\xEF\xBB\xBF[Event \"x\"] \r\n\r\n1.11-15 22-18 2.\r\n15x22 25x18 1-0\r\n",
           "[Event \"x\"]\r[Result \"1-0\"]\r11x15 22x18 15-22 25-18",
           "[Note \"C:\\games\\\"]\n[Event \"a \"b\" c\"][Event \"again\"][result \"2-0\"] 11-15 22-18 15x22 "
           "25x18 *",
           "1. 11-15! {9-13 (or [not]) 0-1} 1... 22-18?! $3 (22-17 {:)} (1-0 so far)) 2. 15X22 ; 1-5\n25:18 "
           "1-0",
           "01. 11-15 22-18 02.15x22 002... 25x18 1-0",
           "My games\n\n1 11 - 15, 22\u201318, 2 15\u00D722,\u00A025x18. 1\u20130\nThe end\n",
       }) {
    EXPECT_THAT(readings(text), ::testing::ElementsAre("11-15 22-18 15x22 25x18 1-0")) << text;
  }
}

TEST(Pdn, FindsWhereGamesWithNoResultEnd) {
  EXPECT_EQ(readings("[Event \"a\"]\n11-15\n[Event \"b\"]\n9-13").size(), 2);
  EXPECT_EQ(readings("[Event \"a\"]\n\n[Event \"b\"]\n\n[Site \"c\"]\n9-13").size(), 2);
  EXPECT_EQ(readings("1. 11-15 22-18\n\n1. 9-13 22-18").size(), 2);
  EXPECT_EQ(readings("01. 11-15 22-18\n\n01. 9-13 22-18 0.5-0.5").size(), 2);
  EXPECT_EQ(readings("[FEN \"B:W32:B1\"]\n[FEN \"W:W32:B1\"] *\nB:W31:B2\nW:WK31:B2.\n").size(), 4);
}

TEST(Pdn, ABlankLineAmongTagsDoesNotLoseTheSetUp) {
  using ::testing::ElementsAre;
  const std::string set_up = "[FEN \"B:W18,32:B9,1\"]\n\n";
  EXPECT_THAT(readings("[Event \"x\"]\n" + set_up + "[Black \"a\"]\n\n1. 1-5 *"), ElementsAre("1-5 *"));
  EXPECT_THAT(readings(set_up + "[Event \"x\"]\n[Black \"a\"]\n\n1. 1-5 *"), ElementsAre("1-5 *"));
  EXPECT_THAT(readings("[Event \"x\"]\n" + set_up + "[Event \"y\"]\n1. 11-15 *"),
              ElementsAre("*", "11-15 *"));
  EXPECT_THAT(readings("B:W18,32:B9,1\n\n[Event \"y\"]\n1. 11-15 *"), ElementsAre("*", "11-15 *"));
}

TEST(Pdn, LaterMovesSettleAnAmbiguousCapture) {
  const std::string start = "[FEN \"B:W14,15,22,23:B10\"]\n";
  EXPECT_EQ(readings(start + "1. 10x26 15-11")[0], "10x17x26 15-11 *");
  EXPECT_EQ(readings(start + "1. 10x26 14-9")[0], "10x19x26 14-9 *");
  EXPECT_EQ(readings(start + "1. 10x26")[0],
            "2: ply 1: the capture could be any of 10x17x26, 10x19x26; write it in full");
}

TEST(Pdn, ASetUpCommandMovesThePieces) {
  using ::testing::ElementsAre;
  const std::string kings = "/FEN \"W:WK32:BK1\"/";
  EXPECT_THAT(readings("[Event \"x\"]\n" + kings + "\n1. 11-15 22-18 *"),
              ElementsAre(HasSubstr("'11-15' is not legal")));
  EXPECT_THAT(readings(kings + " 01... 32-27 1-5 *"), ElementsAre("32-27 1-5 *"));
  EXPECT_THAT(readings("1. 11-15 " + kings + "32-27 2. 1-5 1-0"), ElementsAre("11-15 32-27 1-5 1-0"));
  EXPECT_THAT(readings("1. 11-15 (" + kings + " 32-27) 22-18 *"), ElementsAre("11-15 22-18 *"));
  EXPECT_THAT(readings("1. 11-15 /FEN W:WK32:BK1/\n22-18 *"),
              ElementsAre(HasSubstr("1: a set-up must read")));
}

TEST(Pdn, ReportsABadGameAndReadsTheRest) {
  EXPECT_THAT(readings("1. 11-15 22-18\n2. 9-13 18x11 *\n"
                       "[Event \"open\"]\n1. 11-15 {never closed\n\n"
                       "[Event \"typo\"]\n1. 11-15 2z-18 *\n"
                       "[Event \"cut]\n[Site \"x\"]\n1. 11-15 *\n"
                       "[FEN \"W:W3:B1\"] *\n"
                       "[GameType \"20\"] 1. 32-28 *\n"
                       "[FEN \"B:W32:B28\"] 28-32 *\n"
                       "1. 9-13 0-1"),
              ::testing::ElementsAre("2: ply 3: '9-13' is not legal: Black must capture, by 15x22",
                                     "4: a '{' is never closed", HasSubstr("7: '2z-18' is not a move"),
                                     HasSubstr("8: a tag must read"),
                                     "11: FEN 'W:W3:B1': White has an uncrowned man on 3, its crowning row",
                                     HasSubstr("12: this is international draughts"),
                                     "13: ply 1: '28-32' comes after the end of the game", "9-13 0-1"));
}

TEST(Pdn, RefusesOtherVariantsByName) {
  expect_refusal("[Event \"x\"]\n[GameType \"25,W,8,8,A0,0\"]\n1. cd4 *",
                 "games.pdn:2: this is Russian draughts");
  expect_refusal("1. 32-28 19-23 *", "international draughts (10x10)");
  expect_refusal("[FEN \"W:W31-50:B1-20\"]", "international draughts (10x10)");
  expect_refusal("[Bianco \"x\"]\n1. 21-17 12-15 *", "Italian draughts, to judge by its tags");
  expect_refusal("1. c3-d4 f6-g5 *", "lettered squares");
  expect_refusal("[FEN \"W:W21-32:B1-12.\"]\n\n1. g3-h4 b6-a5 *",
                 "games.pdn:3: this is a variant with lettered");
  expect_refusal("[FEN \"W:W1:B32\"]\n1. G3-H4! *", "lettered squares");
  expect_refusal("[FEN \"W:Wa1,Kc3:Bb8\"] *", "lettered squares");
}

TEST(Pdn, TagsTellTheVariantOfASetUp) {
  const std::string game = "[FEN \"W:W21,22:B1,2\"]\n1. 22-18 *";
  expect_refusal("[GameType \"Italian\"]" + game, "this is 'Italian', by its GameType tag");
  expect_refusal("[Variant \"Russian\"]" + game, "this is 'Russian', by its Variant tag");
  expect_refusal("[Variant \"American pool\"]" + game, "'American pool'");
  expect_refusal("[Bianco \"a\"][Nero \"b\"]" + game, "Italian draughts, to judge by its tags");
  expect_refusal("[FEN \"W:W1:B32\"][GameType \"25\"] *", "Russian draughts");
  expect_refusal("[FEN \"W:W31,32,45:B1,2\"]\n1. 45-40 *", "a larger board");
  for (const char* tags : {"[GameType \"English\"]", "[Variant \"American checkers (8x8)\"]",
                           "[Variant \"?\"]", "[Bianco \"a\"][GameType \"21,B,8,8,N1,0\"]"})
    EXPECT_THAT(readings(tags + game), ::testing::ElementsAre("22-18 *")) << tags;
  EXPECT_THAT(readings("[Nero \"b\"] 1. 11-15 *"), ::testing::ElementsAre("11-15 *"));
}

TEST(Pdn, RefusesWhatIsNotPdnOrIsPastALimit) {
  expect_refusal("", "holds no PDN game");
  expect_refusal("name,age\nada,36\n", "holds no PDN game");
  expect_refusal(std::string("1\0.\0", 4), "UTF-16");
  expect_refusal(std::string((most_pdn_mib << 20U) + 1, ' '), "larger than the limit of 32 MiB");
  std::string shuffle = "[FEN \"B:WK32:BK1\"]";
  for (std::size_t plies = 0; plies <= most_pdn_plies; plies += 4) shuffle += " 1-5 32-28 5-1 28-32";
  EXPECT_EQ(readings(shuffle)[0], "1: the game is over 10000 plies long");
}

TEST(Pdn, ReadsBackWhatItWrites) {
  for (const Game& whole : random_games(30)) {
    for (const std::size_t first : {0, 7}) {
      Game game(whole.before(first));
      for (std::size_t ply = first; ply < whole.moves().size(); ++ply) game.play(whole.moves()[ply]);
      const PdnFile file = parse_pdn(pdn_text(game, {{"Event", "a \"] 1-0 \\\n[b \\"}}), "written");
      ASSERT_EQ(file.games.size(), 1);
      const Stretch& read = file.games[0].stretches.at(0);
      EXPECT_EQ(read.start, game.start());
      EXPECT_EQ(file.games[0].result, game.result());
      EXPECT_TRUE(std::ranges::equal(read.moves, game.moves(), {}, &Move::after, &Move::after));
    }
  }
}

TEST(Fen, ReadsRangesAndLooseSpelling) {
  EXPECT_EQ(parse_fen("B:W21-32:B1-12"), first_position);
  EXPECT_EQ(fen(parse_fen(" w : b k28 , 12 : w K27, K23. ")), "W:WK23,K27:B12,K28");
  EXPECT_EQ(parse_fen("B:W21-32:B1-12:H0:F1"), first_position);
}

TEST(Fen, NamesWhatIsWrong) {
  for (const auto& mistake :
       std::vector<std::pair<std::string, std::string>>{{"X:W1:B2", "'X' stands where B or W should"},
                                                        {"B:W21", "each side's pieces"},
                                                        {"B:W21:B1 2", "'1 2' is not a square"},
                                                        {"B:W21:B0", "'0' is not a square"},
                                                        {"B:W21:B21", "square 21 is given twice"},
                                                        {"B:W21:B1-13", "Black has 13 pieces"},
                                                        {"B:W:B1", "White has no pieces"}}) {
    EXPECT_THAT([&] { return parse_fen(mistake.first); },
                ThrowsMessage<InputError>(HasSubstr(mistake.second)));
  }
}

TEST(ReadCommand, SummarisesAFileAsJson) {
  const testing::Sandbox sandbox;
  sandbox.write("my games.pdn", "Club night\n1. 11-15 22-18 1-0\n1. 11-15 2\xE9 0-1\n");
  const testing::Finished read = sandbox.metahill({"checkers", "read", "my games.pdn"});
  EXPECT_EQ(read.status, 0);
  EXPECT_EQ(nlohmann::json::parse(read.out), nlohmann::json::parse(R"({
      "games": 2, "legal_games": 1, "plies": 2, "results": {"1-0": 1, "0-1": 1}, "skipped_lines": [1],
      "errors": [{"game": 2, "game_line": 3, "line": 3,
                  "cause": "'2\ufffd' is not a move; a comment goes in braces"}]})"));
  for (const char* unreadable : {"missing.pdn", "."}) {
    const testing::Finished refused = sandbox.metahill({"checkers", "read", unreadable});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("cannot be read"));
  }
}

}  // namespace
}  // namespace metahill::checkers
