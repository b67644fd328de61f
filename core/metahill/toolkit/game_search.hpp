#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "metahill/api/game_tree.hpp"

namespace metahill {

/// The value of a position for the side to move: material + w . x, over some of the game's terms. With no
/// terms it counts material alone.
struct LinearEvaluation {
  TermSet terms = 0;
  /// The weights of those terms, side by side in the terms' order.
  std::array<float, most_terms> weights{};

  /// From a weight for each of the game's terms. Those of weight zero are never computed.
  [[nodiscard]] static LinearEvaluation of(std::span<const float> every_weight);

  [[nodiscard]] float operator()(const GameTree& tree, const GamePosition& position) const;
};

/// A side with no move, n plies from the root, scores n - won_game, so a nearer win is the better one.
constexpr float won_game = 1000;

/// What a search found.
struct SearchResult {
  /// The best move, by its place among the root's successors.
  int move = 0;
  /// The backed-up value, for the side to move at the root.
  float value = 0;
  /// The end of the principal variation, and its distance from the root.
  GamePosition leaf{};
  int leaf_ply = 0;
  /// Whether `value` is the leaf's evaluation. It is not when the line ends the game or repeats a position.
  bool evaluated = false;
  std::uint64_t nodes = 0;

  /// Turns what the leaf's mover sees into what the root's mover sees.
  [[nodiscard]] float leaf_sign() const { return leaf_ply % 2 == 0 ? 1.0F : -1.0F; }
};

/// Minimax with alpha-beta pruning from where the game stands, `depth` plies deep (at least 1) and further
/// while a capture is due. A move back to an earlier position of the game scores as a draw, 0. `tie_break`
/// is a random number that picks among equally good moves. Allocates nothing.
[[nodiscard]] SearchResult search(const GameTree& tree, const LinearEvaluation& evaluation, int depth,
                                  std::uint64_t tie_break);

}  // namespace metahill
