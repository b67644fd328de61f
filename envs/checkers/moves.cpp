#include "envs/checkers/moves.hpp"

#include <optional>

namespace metahill::checkers {
namespace {

/// Makes the compiler build a board that nothing reads.
void keep(const Board& board) { asm volatile("" : : "r"(board.mover), "r"(board.other), "r"(board.kings)); }

/// Counts by popcount, unless a capture goes on past its first jump.
template <Colour Mover>
[[gnu::always_inline]] inline std::optional<int> count_in_bulk(const Board& board) {
  int steps = 0;
  int jumps = 0;
  Squares landed = 0;
  for_each_direction<Mover>(board.mover, board.kings, [&](int direction, Squares pieces) {
    const Squares landings = shifted(shifted(pieces, direction) & board.other, direction) & board.empty();
    steps += count(shifted(pieces, direction) & board.empty());
    jumps += count(landings);
    landed |= landings;
  });
  // Taking every piece for a king, once there is one, only makes the answer "no" more often.
  Squares goes_on = 0;
  const Squares as_kings = (board.mover & board.kings) != 0 ? all_squares : 0;
  for_each_direction<Mover>(landed, as_kings, [&](int direction, Squares pieces) {
    goes_on |= shifted(shifted(pieces, direction) & board.other, direction) & board.empty();
  });
  if (goes_on != 0) return std::nullopt;
  return jumps > 0 ? jumps : steps;
}

template <Colour Mover, Counting How>
[[gnu::always_inline]] inline std::uint64_t count_moves(const Board& board) {
  if constexpr (How == Counting::bulk) {
    if (const std::optional<int> moves = count_in_bulk<Mover>(board)) return *moves;
  }
  std::uint64_t moves = 0;
  for_each_move<Mover>(board, [&](const Board& leaf, Path) {
    if (How == Counting::each_leaf) keep(leaf);
    ++moves;
  });
  return moves;
}

template <Colour Mover, Counting How>
std::uint64_t count_leaves(const Board& board, int depth) {
  if (depth == 1) return count_moves<Mover, How>(board);
  std::uint64_t leaves = 0;
  for_each_move<Mover>(
      board, [&](const Board& after, Path) __attribute__((always_inline)) {
        leaves += depth == 2 ? count_moves<opposite(Mover), How>(after)
                             : count_leaves<opposite(Mover), How>(after, depth - 1);
      });
  return leaves;
}

template <Counting How>
std::uint64_t count_leaves(const Board& board, int depth) {
  return board.turn == Colour::black ? count_leaves<Colour::black, How>(board, depth)
                                     : count_leaves<Colour::white, How>(board, depth);
}

}  // namespace

std::vector<int> Path::numbers() const {
  std::vector<int> numbers;
  for (std::uint64_t rest = packed_; rest != 0; rest >>= 6) {
    numbers.insert(numbers.begin(), static_cast<int>(rest & 63));
  }
  return numbers;
}

std::vector<Move> legal_moves(const Board& board) {
  std::vector<Move> moves;
  for_each_move(board, [&](const Board& after, Path path) { moves.push_back({path, after}); });
  return moves;
}

std::uint64_t perft(const Board& board, int depth, Counting counting) {
  if (depth <= 0) return 1;
  return counting == Counting::bulk ? count_leaves<Counting::bulk>(board, depth)
                                    : count_leaves<Counting::each_leaf>(board, depth);
}

}  // namespace metahill::checkers
