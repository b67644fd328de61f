#include "envs/checkers/terms.hpp"

#include <set>

#include <gtest/gtest.h>

#include "envs/checkers/notation.hpp"
#include "tests/envs/checkers/random_play.hpp"

namespace metahill::checkers {
namespace {

struct TermCase {
  std::string_view term;
  std::string_view position;
  float for_black;
};

// Each count is worked out from the term's definition.
const std::vector<TermCase> term_cases{
    {"ADV", "B:W32:B1,9,17,21,K22", 1},
    {"APEX", "B:W26:B1", -1},
    {"APEX", "B:W26:B7", 0},
    {"APEX", "B:W26:BK1", 0},
    {"BACK", "B:W32:B1,3", 1},
    {"BACK", "B:WK32:B1,3", 0},
    {"CENT", "B:W32:B9,10,23,K14", 2},
    {"CNTR", "B:W15:B6,11", 2},  // Holds 11 and reaches 10.
    {"CORN", "B:W29,30:BK9", 1},
    {"CORN", "B:W29:BK9", 0},
    {"CRAMP", "B:W17,21,22,25:B9,13", 2},
    {"CRAMP", "B:W17,21,22,25:B13", 0},
    {"DENY", "B:W18:B10", 2},
    {"DENY", "B:W18:B5,10", 1},  // 5 takes back after 10-14 18x9.
    {"DIA", "B:W30:B1,2,14", 2},
    {"DIAV", "B:W30:B1,2,3,4", 3},
    {"DYKE", "B:W30:B1,6,10,15,7,14", 3},
    {"EXCH", "B:W18:B5,10", 1},
    {"EXCH", "B:W18:B10", 0},
    {"EXPOS", "B:W30:B5,15,10", 2},
    {"EXPOS", "B:W30:B1,2,6", 0},
    {"FORK", "B:W32:B14,15", 1},  // From 18, landing on 9 or 11.
    {"FORK", "B:WK32:B14,15", 2},
    {"FORK", "B:W32:B9,14,15", 0},
    {"GAP", "B:W32:B10,19", 1},
    {"GAP", "B:W32:B6", 2},
    {"GUARD", "B:W32:B2,3,7", 1},
    {"GUARD", "B:WK32:B2,3,7", 0},
    {"HOLE", "B:W32:B10,11,18", 1},
    {"KCENT", "B:W32:BK10,K9,11", 1},
    {"MOB", "B:W14:B9,10,K32", 4},  // 13, 15, 27 and 28, though a capture is due.
    {"MOBIL", "B:W18:B5,10", 2},
    {"MOVE", "B:W30:B2", 1},
    {"MOVE", "B:W26:B2", 0},
    {"MOVE", "W:W26:B2", 1},
    {"MOVE", "B:W30:BK2", 0},
    {"NODE", "B:W32:B5,10,15,11", 2},
    {"OREO", "B:WK32:B2,3,7", 1},
    {"OREO", "B:W32:B2,3,7,K20", 0},
    {"POLE", "B:W32:B5,10,K19", 1},
    {"RECAP", "B:W18:B5,10", 1},
    {"THRET", "B:W18:B10", 2},
    {"THRET", "B:W18,22:B10", 1},
    {"THRET", "B:W26:B27", 1},  // Crowned on 31, it attacks backwards.
    // Black has more MOB, MOBIL and DENY here,
    {"DEMO", "B:W18,22,23,26:B1,2,3,4,10,12", 1},
    {"MODE1", "B:W18,22,23,26:B1,2,3,4,10,12", 1},
    // more DENY alone here,
    {"DEMMO", "B:W18,22,23,26:B10", 1},
    {"MODE3", "B:W18,22,23,26:B10", 1},
    // more MOB and MOBIL alone here,
    {"DDEMO", "B:W29:B1", 1},
    {"MODE2", "B:W29:B1", 1},
    {"MOC3", "B:W29:B1", 1},
    // and more of nothing here.
    {"DDMM", "B:W32:B1", 1},
    {"MODE4", "B:W32:B1", 1},
    {"MOC4", "B:W32:B1", 1},
    {"MOC1", "B:W29:B10", 1},
    {"MOC2", "B:W32:B10", 1},
    {"MOC2", "B:W29:B10", 0},
};

std::vector<float> measured(const Board& board, TermSet wanted) {
  std::vector<float> values(std::popcount(wanted));
  measure_terms(board, wanted, values.data());
  return values;
}

constexpr TermSet every_term = (TermSet{1} << 38) - 1;

TEST(Terms, EachOfThe38HasAPositionWhereItCounts) {
  std::set<std::string_view> counted;
  for (const auto& [term, position, for_black] : term_cases) {
    const Board board = parse_fen(position);
    EXPECT_EQ(term_for(Colour::black, board, term), for_black) << term << " in " << position;
    EXPECT_EQ(term_for(Colour::white, board.swapped(), term), for_black) << term << " in " << position;
    if (for_black != 0) counted.insert(term);
  }
  EXPECT_EQ(counted.size(), 38);
  EXPECT_EQ(counted, std::set(term_names().begin(), term_names().end()));
}

TEST(Terms, AreTheSameUnderASwapOfColours) {
  for (const Board& board : random_positions(100)) {
    ASSERT_EQ(measured(board, every_term), measured(board.swapped(), every_term)) << fen(board);
    ASSERT_EQ(material_lead(board), material_lead(board.swapped()));
  }
}

TEST(Terms, AreTheMoversCountLessTheOpponentsWhicheverAreWanted) {
  std::mt19937_64 random(1);
  for (const Board& board : random_positions(5)) {
    const TermSet wanted = random() & every_term;
    std::vector<float> expected;
    for (std::size_t i = 0; i < term_names().size(); ++i) {
      if ((wanted >> i & 1) == 0) continue;
      expected.push_back(term_for(board.turn, board, term_names()[i]) -
                         term_for(opposite(board.turn), board, term_names()[i]));
    }
    ASSERT_EQ(measured(board, wanted), expected) << fen(board);
  }
}

TEST(Terms, AKingIsWorthAManAndAHalf) { EXPECT_EQ(material_lead(parse_fen("W:WK5,K6:B1,2,3,4")), -1); }

}  // namespace
}  // namespace metahill::checkers
