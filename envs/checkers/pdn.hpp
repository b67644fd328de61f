#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "envs/checkers/game.hpp"

namespace metahill::checkers {

constexpr std::size_t most_pdn_mib = 32;
constexpr std::size_t most_pdn_games = 200'000;
constexpr std::size_t most_pdn_plies = 10'000;  ///< In one game.

struct PdnFault {
  int line = 0;
  std::string cause;
};

/// Moves that follow on from one position.
struct Stretch {
  Board start = first_position;
  std::vector<Move> moves;

  [[nodiscard]] const Board& before(std::size_t ply) const { return ply == 0 ? start : moves[ply - 1].after; }
};

/// One game of a file. A position alone is a game with no moves.
struct PdnGame {
  int first_line = 0;
  /// One, and another for each time that the board is set up anew between moves.
  std::vector<Stretch> stretches;
  /// As recorded: "1-0" if Black won, "0-1", "1/2-1/2" or "*".
  std::string result = "*";
  /// The first thing wrong with it. A game that has a fault has no stretches.
  std::optional<PdnFault> fault;
};

struct PdnFile {
  std::vector<PdnGame> games;
  /// Lines of prose that stand outside every game.
  std::vector<int> skipped_lines;
};

/// Reads Portable Draughts Notation, and replays each game under English rules. A bad game gets its fault
/// and the rest are still read. Throws InputError, starting with `name`, if the text holds no game, is past a
/// limit or is of another variant.
[[nodiscard]] PdnFile parse_pdn(std::string_view text, const std::string& name);
[[nodiscard]] PdnFile read_pdn(const std::filesystem::path& path);

using PdnTags = std::vector<std::pair<std::string, std::string>>;

/// The game as PDN, ending in a blank line. Result, GameType and FEN are added to the tags. `result` stands
/// in for the referee's, for a game that was resigned or stopped.
[[nodiscard]] std::string pdn_text(const Game& game, const PdnTags& tags,
                                   std::optional<std::string_view> result = std::nullopt);

}  // namespace metahill::checkers
