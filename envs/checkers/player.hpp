#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "envs/checkers/game.hpp"
#include "metahill/api/environment.hpp"
#include "metahill/toolkit/game_search.hpp"

namespace metahill::checkers {

constexpr int deepest_search = 20;

/// A player that does not learn. With no weights it counts material alone, and at depth 0 it moves at random.
struct FixedPlayer {
  LinearEvaluation evaluation;
  int depth = 0;
  std::string name;

  [[nodiscard]] int choose(const Game& game, Random& random) const;
};

/// The number of the move that an action names. Throws std::out_of_range unless it is a whole one.
[[nodiscard]] int move_number(float action);

/// The number of the move that a frozen learner makes.
[[nodiscard]] int ask(Probe& learner, const Game& game);

/// A learner's weight for each term; empty if it does not keep them in a field called "weights".
[[nodiscard]] std::vector<float> term_weights(Probe& learner);

/// A saved player is a text file with a term and its weight on each line, such as "BACK 0.5". Terms that it
/// leaves out weigh nothing, and "#" starts a comment. Throws InputError with the line.
[[nodiscard]] std::vector<float> read_player(const std::filesystem::path& path);
[[nodiscard]] std::string player_text(std::span<const float> weights);

}  // namespace metahill::checkers
