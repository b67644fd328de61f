#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "envs/checkers/moves.hpp"
#include "metahill/api/game_tree.hpp"

namespace metahill::checkers {

enum class Ending { none, no_move, repetition, no_progress };

/// A game under the referee, which is also what a player is shown of it.
class Game final : public GameTree {
 public:
  /// A game is drawn after this many plies in a row with no capture and no move by a man.
  static constexpr int most_idle_plies = 80;

  explicit Game(const Board& start = first_position) { restart(start); }

  void restart(const Board& start, Colour own_side = Colour::black);
  void play(const Move& move);
  /// Plays a move by its number in the game tree. Throws std::out_of_range if there is none.
  void play(int number);

  /// The learner's side.
  [[nodiscard]] Colour own_side() const { return own_side_; }
  [[nodiscard]] const Board& start() const { return start_; }
  [[nodiscard]] const Board& board() const { return before(moves_.size()); }
  [[nodiscard]] const Board& before(std::size_t ply) const {
    return ply == 0 ? start_ : moves_[ply - 1].after;
  }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }

  [[nodiscard]] Ending ending() const;
  [[nodiscard]] std::optional<Colour> winner() const;
  /// As PDN writes it: "1-0" if Black has won, "0-1", "1/2-1/2", or "*" while the game goes on.
  [[nodiscard]] std::string_view result() const;

  [[nodiscard]] GamePosition position() const override { return std::bit_cast<GamePosition>(board()); }
  [[nodiscard]] bool opponents_turn() const override { return board().turn != own_side_; }
  [[nodiscard]] bool seen_before(const GamePosition& position) const override;
  int expand(const GamePosition& position, Successors& successors) const override;
  [[nodiscard]] bool quiet(const GamePosition& position) const override;
  [[nodiscard]] float material(const GamePosition& position) const override;
  [[nodiscard]] std::span<const std::string_view> term_names() const override;
  void terms(const GamePosition& position, TermSet wanted, float* values) const override;

 private:
  [[nodiscard]] int occurrences(const Board& wanted) const;

  Board start_{};
  Colour own_side_ = Colour::black;
  std::vector<Move> moves_;
  int idle_plies_ = 0;
};

}  // namespace metahill::checkers
