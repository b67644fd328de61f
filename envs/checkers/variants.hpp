#pragma once

#include <string_view>

namespace metahill::checkers {

/// Throws OtherVariant unless the value of a GameType tag stands for English checkers.
void check_game_type(std::string_view value);

/// Throws OtherVariant if a game's first move, which English rules do not allow, opens another variant.
void check_first_move(std::string_view move, bool italian_tags);

}  // namespace metahill::checkers
