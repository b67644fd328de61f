#pragma once

#include <random>
#include <vector>

#include "envs/checkers/game.hpp"

namespace metahill::checkers {

inline std::vector<Game> random_games(int games) {
  std::mt19937 random(1959);
  std::vector<Game> played(games);
  for (Game& game : played) {
    while (game.ending() == Ending::none) {
      const std::vector<Move> moves = legal_moves(game.board());
      game.play(moves[random() % moves.size()]);
    }
  }
  return played;
}

/// Every position of some random games in which there is a move.
inline std::vector<Board> random_positions(int games) {
  std::vector<Board> boards;
  for (const Game& game : random_games(games)) {
    for (std::size_t ply = 0; ply < game.moves().size(); ++ply) boards.push_back(game.before(ply));
  }
  return boards;
}

}  // namespace metahill::checkers
