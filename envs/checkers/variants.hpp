#pragma once

#include <string_view>

namespace metahill::checkers {

/// Throws OtherVariant unless the value of a GameType or Variant tag may stand for English checkers.
void check_game_type(std::string_view tag, std::string_view value);

/// Throws OtherVariant if a game's first move is in lettered squares, such as c3-d4 or gf4.
void check_squares_are_numbered(std::string_view move);

/// Throws OtherVariant if a game's first move from the usual position opens another variant.
void check_first_move(std::string_view move, bool italian_tags);

}  // namespace metahill::checkers
