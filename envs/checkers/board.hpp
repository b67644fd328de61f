#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

namespace metahill::checkers {

/// A set of squares. Square n is bit n - 1 + (n - 1) / 8. The three bits that this skips lie off the board,
/// so every diagonal step is a shift by 4 or 5 and none wraps round an edge.
using Squares = std::uint64_t;

constexpr int square_count = 32;
constexpr int most_pieces = 12;

constexpr Squares square(int number) { return Squares{1} << (number - 1 + (number - 1) / 8); }

/// The number of the lowest square in the set.
constexpr int number_of(Squares set) {
  const int bit = std::countr_zero(set);
  return bit + 1 - bit / 9;
}

constexpr Squares squares(std::initializer_list<int> numbers) {
  Squares set = 0;
  for (const int number : numbers) set |= square(number);
  return set;
}

constexpr Squares square_range(int first, int last) {
  Squares set = 0;
  for (int number = first; number <= last; ++number) set |= square(number);
  return set;
}

constexpr Squares all_squares = square_range(1, square_count);

constexpr int count(Squares set) { return std::popcount(set); }
constexpr Squares lowest(Squares set) { return set & -set; }

/// The set as seen from across the table: square n becomes 33 - n.
constexpr Squares mirrored(Squares set) {
  Squares image = 0;
  for (; set != 0; set &= set - 1) image |= square(square_count + 1 - number_of(set));
  return image;
}

/// The set moved one square along a diagonal: +4 and +5 lead towards square 32, -4 and -5 towards square 1.
/// The result may hold bits off the board.
constexpr Squares shifted(Squares set, int direction) {
  return direction > 0 ? set << direction : set >> -direction;
}

/// Black starts on 1-12 and moves first. A whole word wide, so that a Board has no padding.
enum class Colour : std::uint64_t { black, white };

constexpr Colour opposite(Colour colour) { return colour == Colour::black ? Colour::white : Colour::black; }
constexpr const char* name_of(Colour colour) { return colour == Colour::black ? "Black" : "White"; }

/// The sign of the directions in which a side's men move.
constexpr int forward(Colour colour) { return colour == Colour::black ? 1 : -1; }

constexpr Squares crowning_row(Colour colour) {
  return colour == Colour::black ? squares({29, 30, 31, 32}) : squares({1, 2, 3, 4});
}

struct Board {
  Squares mover;
  Squares other;
  Squares kings;
  Colour turn;

  [[nodiscard]] constexpr Squares empty() const { return all_squares & ~(mover | other); }
  [[nodiscard]] constexpr Squares pieces(Colour colour) const { return colour == turn ? mover : other; }

  /// The same pieces with the other side to move.
  [[nodiscard]] constexpr Board passed() const { return {other, mover, kings, opposite(turn)}; }

  /// The same game with the colours swapped.
  [[nodiscard]] constexpr Board swapped() const {
    return {mirrored(mover), mirrored(other), mirrored(kings), opposite(turn)};
  }

  bool operator==(const Board&) const = default;
};

constexpr Board first_position{square_range(1, 12), square_range(21, 32), 0, Colour::black};

/// Where a square is drawn with Black's side at the top: rows from the top and columns from the left, 0 to 7.
constexpr int row_of(int number) { return (number - 1) / 4; }
constexpr int column_of(int number) { return 2 * ((number - 1) % 4) + 1 - row_of(number) % 2; }

}  // namespace metahill::checkers
