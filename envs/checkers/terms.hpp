#pragma once

#include <span>
#include <string_view>

#include "envs/checkers/board.hpp"
#include "metahill/api/game_tree.hpp"

namespace metahill::checkers {

/// Samuel's 38 terms, by his names. The first 16 are those that a player starts with.
[[nodiscard]] std::span<const std::string_view> term_names();

/// Writes the wanted terms in their order: each is its count for the mover, less its count for the opponent.
void measure_terms(const Board& board, TermSet wanted, float* values);

/// One term's count for one side.
[[nodiscard]] float term_for(Colour side, const Board& board, std::string_view name);

/// The mover's lead in men. A king is worth a man and a half.
constexpr float material_lead(const Board& board) {
  const int kings = count(board.mover & board.kings) - count(board.other & board.kings);
  return static_cast<float>(2 * (count(board.mover) - count(board.other)) + kings) / 2;
}

}  // namespace metahill::checkers
