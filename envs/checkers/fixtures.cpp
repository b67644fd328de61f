#include "envs/checkers/fixtures.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

namespace metahill::checkers {
namespace {

constexpr int most_listed_plies = 6;

/// Lays a fault in a file at the door of the parameter that names the file.
template <class Read>
auto read_for(const std::string& key, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw ParameterError(key, error.what());
  }
}

std::string file_name(const std::string& path) { return std::filesystem::path(path).filename().string(); }

FixedPlayer fixed_player(const std::string& kind, const Parameters& parameters) {
  const int depth = parameters.integer("opponent_depth");
  if (kind == "random") return {.name = "random"};
  if (kind != "saved") return {{}, depth, fmt::format("material at depth {}", depth)};
  const std::string& path = parameters.text("opponent_file");
  if (path.empty())
    throw ParameterError("opponent_file", "a saved opponent needs `opponent_file`, its weights");
  return {LinearEvaluation::of(read_for("opponent_file", [&] { return read_player(path); })), depth,
          fmt::format("{} at depth {}", file_name(path), depth)};
}

std::shared_ptr<const PdnFile> games_for(const std::string& key, const Parameters& parameters, Cache& cache,
                                         std::vector<std::string>& caveats) {
  const std::string& path = parameters.text(key);
  if (path.empty()) return nullptr;
  auto file = read_for(key, [&] { return cache.prepare<PdnFile>(path, [&] { return read_pdn(path); }); });
  const auto is_bad = [](const PdnGame& game) { return game.fault.has_value(); };
  if (const auto bad = std::ranges::count_if(file->games, is_bad); bad > 0) {
    const PdnFault& first = *std::ranges::find_if(file->games, is_bad)->fault;
    if (bad == std::ssize(file->games))
      throw ParameterError(key, fmt::format("{}:{}: {}", path, first.line, first.cause));
    caveats.push_back(fmt::format("Left out of {} as faulty: {} of {} games (line {}: {}).", file_name(path),
                                  bad, file->games.size(), first.line, first.cause));
  }
  return file;
}

std::vector<Board> distinct(std::vector<Board> boards) {
  std::ranges::sort(boards, {}, [](const Board& board) { return std::bit_cast<GamePosition>(board); });
  boards.erase(std::unique(boards.begin(), boards.end()), boards.end());
  return boards;
}

std::vector<Board> positions_after(int plies) {
  if (plies == 0) return {first_position};
  std::vector<Board> boards;
  for (const Board& board : positions_after(plies - 1)) {
    for_each_move(board, [&](const Board& after, Path) { boards.push_back(after); });
  }
  return distinct(std::move(boards));
}

std::vector<Board> positions_in(const PdnFile& file, std::size_t plies) {
  std::vector<Board> boards;
  for (const PdnGame& game : file.games) {
    if (game.fault) continue;
    const Stretch& first = game.stretches.front();
    boards.push_back(first.before(first.start == first_position ? std::min(plies, first.moves.size()) : 0));
  }
  return distinct(std::move(boards));
}

/// Whether the game could end before the learner, on one side or the other, has had a turn.
bool over_at_once(const Board& board) {
  const std::vector<Move> moves = legal_moves(board);
  return moves.empty() ||
         std::ranges::any_of(moves, [](const Move& move) { return perft(move.after, 1) == 0; });
}

std::shared_ptr<const std::vector<Board>> openings_for(const Parameters& parameters, Cache& cache,
                                                       std::vector<std::string>& caveats) {
  const int plies = parameters.integer("opening_plies");
  const std::shared_ptr<const PdnFile> file = games_for("starts", parameters, cache, caveats);
  if (!file) {
    if (plies > most_listed_plies) {
      throw ParameterError("opening_plies",
                           fmt::format("every opening is listed only up to {} plies; for longer ones "
                                       "name a file of games in `starts`",
                                       most_listed_plies));
    }
    return cache.prepare<std::vector<Board>>(std::to_string(plies), [&] { return positions_after(plies); });
  }
  std::vector<Board> boards = positions_in(*file, plies);
  const std::size_t over = std::erase_if(boards, over_at_once);
  if (boards.empty()) throw ParameterError("starts", "every position in it can be over within one move");
  if (over > 0)
    caveats.push_back(fmt::format("Starting positions left out, as one move can end them: {}.", over));
  return std::make_shared<const std::vector<Board>>(std::move(boards));
}

bool holds_a_choice(const PdnGame& game) {
  for (const Stretch& stretch : game.stretches) {
    for (std::size_t ply = 0; ply < stretch.moves.size(); ++ply) {
      if (perft(stretch.before(ply), 1) > 1) return true;
    }
  }
  return false;
}

}  // namespace

Fixtures::Fixtures(const Parameters& parameters, Cache& cache) {
  const std::string& trainer = parameters.text("opponent");
  const std::string& tester = parameters.text("test_opponent");
  if (trainer != "self") opponent = fixed_player(trainer, parameters);
  test_opponent = fixed_player(tester == "same" ? trainer : tester, parameters);
  if (trainer != "saved" && tester != "saved" && !parameters.text("opponent_file").empty()) {
    throw ParameterError("opponent_file", "it is read only with `opponent: saved` or `test_opponent: saved`");
  }
  openings = openings_for(parameters, cache, caveats);
  masters = games_for("masters", parameters, cache, caveats);
  if (masters && std::ranges::none_of(masters->games, holds_a_choice)) {
    throw ParameterError("masters", "it holds no move that was a choice; positions alone go in `starts`");
  }
}

}  // namespace metahill::checkers
