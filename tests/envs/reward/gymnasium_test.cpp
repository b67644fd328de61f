#include <fstream>
#include <map>

#include "tests/envs/reward/sensed.hpp"
#include "tests/support/near.hpp"
#include "tests/support/sandbox.hpp"

// Replays what record_gymnasium.py recorded from the package.
namespace metahill::testing {
namespace {

const nlohmann::json& recorded(const std::string& id) {
  static const auto all =
      nlohmann::json::parse(std::ifstream(source_path("tests/envs/reward/gymnasium.json")));
  return all.at(id);
}

struct Twin {
  const char *id, *world;
  float tolerance;  ///< of one step, as Gymnasium computes in doubles and we in floats
};

class GymnasiumMechanism : public ::testing::TestWithParam<Twin> {};

INSTANTIATE_TEST_SUITE_P(Each, GymnasiumMechanism,
                         ::testing::Values(Twin{"CartPole-v1", "cart-pole", 1e-6F},
                                           Twin{"MountainCar-v0", "mountain-car", 2e-7F},
                                           Twin{"Acrobot-v1", "acrobot", 5e-5F},
                                           Twin{"Pendulum-v1", "pendulum", 5e-6F}));

TEST_P(GymnasiumMechanism, AgreesStepByStep) {
  const auto [id, world, tolerance] = GetParam();
  ASSERT_GT(recorded(id)["steps"].size(), 60);
  for (const auto& step : recorded(id)["steps"]) {
    SCOPED_TRACE(step.dump());
    Sensed top(world, {{"start", step[0].get<Reals>()}, {"start_spread", 0.0}});
    const Outcome outcome = top.step({step[1].get<float>()});
    EXPECT_THAT(top.percept.senses, near(step[2].get<std::vector<float>>(), tolerance));
    EXPECT_NEAR(top.feedback.reward, step[3].get<float>(), tolerance);
    EXPECT_EQ(outcome != Outcome::running, step[4].get<bool>());
  }
}

TEST_P(GymnasiumMechanism, StartsAndTimesOutAlike) {
  const auto& theirs = recorded(GetParam().id);
  Sensed top(GetParam().world, {});
  EXPECT_EQ(top.pairing.world.max_steps, theirs["limit"]);
  std::vector<std::vector<float>> seen(top.percept.senses.size());
  for (int episode = 0; episode < 2000; ++episode) {
    top.begin();
    for (std::size_t i = 0; i < seen.size(); ++i) seen[i].push_back(top.percept.senses[i]);
  }
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const float least = theirs["least"][i];
    const float most = theirs["most"][i];
    EXPECT_NEAR(std::ranges::min(seen[i]), least, 0.01 * (most - least)) << i;
    EXPECT_NEAR(std::ranges::max(seen[i]), most, 0.01 * (most - least)) << i;
  }
}

using Move = std::pair<int, int>;             // from a state, by an action
using Result = std::tuple<int, float, bool>;  // the next state, the reward, and whether it ends

/// How often each move had each result, on a long walk that prefers the moves that it has tried least.
std::map<Move, std::map<Result, int>> results_of_walk(BenchTop& top) {
  std::map<Move, std::map<Result, int>> counts;
  std::vector<std::array<int, 4>> tries(top.pairing.offer.states);
  top.begin();
  for (int step = 0; step < 200'000; ++step) {
    const int state = static_cast<int>(top.percept.state);
    const auto action = static_cast<int>(std::ranges::min_element(tries[state]) - tries[state].begin());
    const bool ends = top.step({static_cast<float>(action)}) != Outcome::running;
    tries[state][action] += ends ? 100 : 1;  // or it would seldom get past the holes
    ++counts[{state, action}][{static_cast<int>(top.percept.state), top.feedback.reward, ends}];
    if (ends) top.begin();
  }
  return counts;
}

TEST(GymnasiumGrid, EveryMoveHasItsResultsWithTheirOdds) {
  for (const auto& [id, map, open_places] : {std::tuple{"CliffWalking-v1", "cliff", 37U},
                                             {"FrozenLake-v1", "frozen-lake", 11U},
                                             {"FrozenLake8x8-v1", "frozen-lake-8", 53U}}) {
    const auto& theirs = recorded(id);
    Sensed top("grid", {{"map", Texts{map}}});
    EXPECT_EQ(top.percept.state, theirs["start"]);
    EXPECT_EQ(top.pairing.world.max_steps, theirs["limit"].is_null() ? 10'000 : theirs["limit"].get<int>());

    std::map<Move, std::map<Result, double>> odds;
    for (const auto& move : theirs["moves"]) {
      for (const auto& result : move[2])
        odds[{move[0], move[1]}][{result[1], result[2], result[3]}] += result[0].get<double>();
    }
    auto counts = results_of_walk(top);
    EXPECT_EQ(counts.size(), 4 * open_places) << id;
    for (auto& [move, results] : counts) {
      double tries = 0;
      for (const auto& [result, count] : results) {
        tries += count;
        EXPECT_TRUE(odds[move].contains(result)) << id << ", state " << move.first;
      }
      for (const auto& [result, chance] : odds[move])
        EXPECT_NEAR(results[result] / tries, chance, 2.3 / std::sqrt(tries))
            << id << ", state " << move.first;
    }
  }
}

}  // namespace
}  // namespace metahill::testing
