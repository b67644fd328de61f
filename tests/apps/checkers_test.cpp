#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

TEST(Checkers, APersonsGameAndAStudysGamesAreLegalPdn) {
  const Sandbox box;
  box.run("{seeds: 1, episodes: 4, environments: checkers, learners: [{type: samuel, depth: 2}]}");
  box.output({"checkers", "save", "out", "-o", "player.txt"});
  box.output({"replay", "out", "--episode", "all", "-o", "games.pdn"});
  const Finished played =
      box.metahill({"checkers", "play", "--player", "player.txt", "--depth", "2"}, "11-18\n11-15\nresign\n");
  EXPECT_THAT(played.out, ::testing::AllOf(HasSubstr("It plays"), HasSubstr("Result: 0-1")));
  EXPECT_EQ(nlohmann::json::parse(box.output({"checkers", "read", "games.pdn"}))["legal_games"], 5);
}

TEST(Checkers, PlayRefusesAFileThatCannotTakeTheGameBeforeItBegins) {
  const Sandbox box;
  box.write("player.txt", "BACK 0.5\n");
  box.write("notes.txt", "1. buy milk\n");
  for (const char* file : {"nowhere/games.pdn", "player.txt", "notes.txt"}) {
    const Finished refused =
        box.metahill({"checkers", "play", "--player", "player.txt", "-o", file}, "11-15\n");
    EXPECT_NE(refused.status, 0);
    EXPECT_THAT(refused.err, HasSubstr(file));
    EXPECT_EQ(refused.out, "");
  }
  EXPECT_EQ(box.read("player.txt"), "BACK 0.5\n");
  EXPECT_EQ(box.read("notes.txt"), "1. buy milk\n");
}

TEST(Checkers, AReplayNeverReplacesOtherGames) {
  const Sandbox box;
  box.run("{seeds: 1, episodes: 2, environments: checkers, learners: random}");
  for (int time = 0; time < 2; ++time) box.output({"replay", "out", "-o", "g.pdn"});
  const std::string games = box.read("g.pdn") + "\n1. 11-15 *\n";
  box.write("g.pdn", games);
  EXPECT_THAT(box.metahill({"replay", "out", "-o", "g.pdn"}).err, ::testing::HasSubstr("holds other games"));
  EXPECT_EQ(box.read("g.pdn"), games);
}

}  // namespace
}  // namespace metahill::testing
