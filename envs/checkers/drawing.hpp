#pragma once

#include "envs/checkers/player.hpp"
#include "metahill/api/scene.hpp"

namespace metahill::checkers {

/// The board, with the learner's side at the bottom and the last move.
/// `with_replies`: each step holds the opponent's reply too, which gets a frame of its own.
void draw_game(const Game& game, bool with_replies, Scene& scene);

/// What a learner's weights say of a position, against what its search backs up, over games from `openings`.
void draw_hyperplane(std::span<const float> weights, std::span<const Board> openings, Scene& scene);

}  // namespace metahill::checkers
