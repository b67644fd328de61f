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

}  // namespace
}  // namespace metahill::testing
