#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "envs/checkers/moves.hpp"
#include "metahill/support/errors.hpp"

namespace metahill::checkers {

/// A position or move that belongs to another variant of draughts. The message names it.
class OtherVariant : public InputError {
 public:
  using InputError::InputError;
};

/// Reads a position such as "W:WK27,K23:BK28,12" or "B:W21-32:B1-12". Throws InputError if it is malformed or
/// could not arise in a game.
[[nodiscard]] Board parse_fen(std::string_view text);
[[nodiscard]] std::string fen(const Board& board);

/// "11-15", or a capture in full: "24x15x6".
[[nodiscard]] std::string move_text(const Board& before, const Move& move);
[[nodiscard]] std::string move_list(const Board& before, const std::vector<Move>& moves);

/// The legal moves that `text` could mean, one for each position reached. Only the squares count, as files
/// mix up "-" and "x", and a capture may leave out the squares on its way.
[[nodiscard]] std::vector<Move> moves_meant(const Board& board, std::string_view text);

/// Says why `text` means no move here, and which moves there are.
[[nodiscard]] std::string why_illegal(const Board& board, std::string_view text);

/// The whole numbers in a text, in order. One too long for a square reads as 0.
[[nodiscard]] std::vector<int> numbers_in(std::string_view text);

/// The board for a terminal, with the square numbers beside it and `near` at the bottom.
[[nodiscard]] std::string diagram(const Board& board, Colour near);

}  // namespace metahill::checkers
