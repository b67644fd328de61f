#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace metahill {

/// A position of a two-player game, with the side to move. Only the game knows what the words mean; equal
/// words are equal positions, so a position is its own key.
using GamePosition = std::array<std::uint64_t, 4>;

/// A choice among a game's terms: bit i stands for term i.
using TermSet = std::uint64_t;
constexpr int most_terms = 64;

/// The game-tree channel: a game in progress, and its rules. Turns alternate, and a side with no move has
/// lost. Every value is seen by the side to move.
class GameTree {
 public:
  static constexpr int most_moves = 128;
  using Successors = std::array<GamePosition, most_moves>;

  virtual ~GameTree() = default;

  /// Where the game stands now.
  [[nodiscard]] virtual GamePosition position() const = 0;

  /// Whether the move asked for is the opponent's, as every other one is when a learner plays itself. An
  /// episode's outcome is always that of the learner's own side.
  [[nodiscard]] virtual bool opponents_turn() const = 0;

  /// Whether the game has already passed through this position.
  [[nodiscard]] virtual bool seen_before(const GamePosition& position) const = 0;

  /// Writes the position after each legal move and returns their number. A move is named by its place here.
  virtual int expand(const GamePosition& position, Successors& successors) const = 0;

  /// How many moves there are now.
  [[nodiscard]] int count_moves() const {
    Successors successors;
    return expand(position(), successors);
  }

  /// Whether the position can be judged as it stands: there is a move, and no capture is due.
  [[nodiscard]] virtual bool quiet(const GamePosition& position) const = 0;

  /// The lead in pieces, the one term whose weight is not learned.
  [[nodiscard]] virtual float material(const GamePosition& position) const = 0;

  /// The other terms, those to try first at the front.
  [[nodiscard]] virtual std::span<const std::string_view> term_names() const = 0;

  /// Writes the wanted terms side by side, in their order.
  virtual void terms(const GamePosition& position, TermSet wanted, float* values) const = 0;
};

}  // namespace metahill
