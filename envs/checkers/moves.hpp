#pragma once

#include <cstdint>
#include <vector>

#include "envs/checkers/board.hpp"

namespace metahill::checkers {

/// The squares on which a moving piece stands in turn, six bits each. The longest capture takes nine pieces.
class Path {
 public:
  [[nodiscard]] constexpr Path then(Squares next) const {
    Path longer;
    longer.packed_ = packed_ << 6 | number_of(next);
    return longer;
  }
  [[nodiscard]] std::vector<int> numbers() const;

 private:
  std::uint64_t packed_ = 0;
};

struct Move {
  Path path;
  Board after;
};

/// Calls visit(direction, pieces) with those of the mover's pieces that may go in each direction. Here and
/// below, `Mover` repeats `board.turn`, so that the shifts are constants.
template <Colour Mover, class Visit>
[[gnu::always_inline]] constexpr void for_each_direction(Squares pieces, Squares kings, Visit&& visit) {
  visit(4 * forward(Mover), pieces);
  visit(5 * forward(Mover), pieces);
  if ((pieces & kings) == 0) return;
  visit(-4 * forward(Mover), pieces & kings);
  visit(-5 * forward(Mover), pieces & kings);
}

/// The mover's pieces that can capture.
template <Colour Mover>
[[gnu::always_inline]] constexpr Squares jumpers(const Board& board) {
  Squares found = 0;
  for_each_direction<Mover>(board.mover, board.kings, [&](int direction, Squares pieces) {
    found |= pieces & shifted(board.other, -direction) & shifted(board.empty(), -2 * direction);
  });
  return found;
}

/// The squares that the mover reaches by a plain step, were there no duty to capture.
template <Colour Mover>
[[gnu::always_inline]] constexpr Squares step_targets(const Board& board) {
  Squares found = 0;
  for_each_direction<Mover>(board.mover, board.kings,
                            [&](int direction, Squares pieces) { found |= shifted(pieces, direction); });
  return found & board.empty();
}

/// Calls visit(after, path) for each plain step, were there no duty to capture.
template <Colour Mover, class Visit>
[[gnu::always_inline]] constexpr void for_each_step(const Board& board, Visit&& visit) {
  const auto steps_towards = [&](int direction, Squares pieces) __attribute__((always_inline)) {
    for (Squares targets = shifted(pieces, direction) & board.empty(); targets != 0; targets &= targets - 1) {
      const Squares to = lowest(targets);
      const Squares from = shifted(to, -direction);
      const Squares king_to = (shifted(board.kings & from, direction) | crowning_row(Mover)) & to;
      visit(Board{board.other, board.mover ^ from ^ to, (board.kings & ~from) | king_to, opposite(Mover)},
            Path().then(from).then(to));
    }
  };
  for_each_direction<Mover>(board.mover, board.kings, steps_towards);
}

/// Carries a capture on from `at`. The jumping piece has been lifted off `rest`, so a king may circle back to
/// its own square. A man stays a man until it stops, so crowning ends the move.
template <Colour Mover, bool King, class Visit>
void continue_capture(const Board& rest, Squares at, Path path, Visit& visit) {
  bool jumped = false;
  for_each_direction<Mover>(at, King ? at : 0, [&](int direction, Squares piece) {
    const Squares taken = shifted(piece, direction) & rest.other;
    const Squares to = shifted(taken, direction) & rest.empty();
    if (to == 0) return;
    jumped = true;
    continue_capture<Mover, King>({rest.mover, rest.other ^ taken, rest.kings & ~taken, Mover}, to,
                                  path.then(to), visit);
  });
  if (jumped) return;
  const Squares king_at = King ? at : at & crowning_row(Mover);
  visit(Board{rest.other, rest.mover | at, rest.kings | king_at, opposite(Mover)}, path);
}

/// Calls visit(after, path) for each whole capture by one of `pieces`, which must all be jumpers.
template <Colour Mover, class Visit>
void for_each_capture(const Board& board, Squares pieces, Visit&& visit) {
  for (; pieces != 0; pieces &= pieces - 1) {
    const Squares from = lowest(pieces);
    const Board rest{board.mover ^ from, board.other, board.kings & ~from, Mover};
    if ((board.kings & from) != 0) {
      continue_capture<Mover, true>(rest, from, Path().then(from), visit);
    } else {
      continue_capture<Mover, false>(rest, from, Path().then(from), visit);
    }
  }
}

/// Calls visit(after, path) for each legal move. Capturing is forced, but any capture may be chosen.
template <Colour Mover, class Visit>
[[gnu::always_inline]] inline void for_each_move(const Board& board, Visit&& visit) {
  if (const Squares pieces = jumpers<Mover>(board); pieces != 0) {
    for_each_capture<Mover>(board, pieces, visit);
  } else {
    for_each_step<Mover>(board, visit);
  }
}

template <class Visit>
void for_each_move(const Board& board, Visit&& visit) {
  if (board.turn == Colour::black) {
    for_each_move<Colour::black>(board, visit);
  } else {
    for_each_move<Colour::white>(board, visit);
  }
}

constexpr bool must_capture(const Board& board) {
  return (board.turn == Colour::black ? jumpers<Colour::black>(board) : jumpers<Colour::white>(board)) != 0;
}

constexpr bool can_step(const Board& board) {
  return (board.turn == Colour::black ? step_targets<Colour::black>(board)
                                      : step_targets<Colour::white>(board)) != 0;
}

/// In the order by which the game tree numbers them.
[[nodiscard]] std::vector<Move> legal_moves(const Board& board);

enum class Counting {
  bulk,       ///< The last ply's steps and single jumps are counted by popcount.
  each_leaf,  ///< Every leaf is built.
};

/// The number of lines of play that are `depth` plies long. Each path of a capture counts.
[[nodiscard]] std::uint64_t perft(const Board& board, int depth, Counting counting = Counting::bulk);

}  // namespace metahill::checkers
