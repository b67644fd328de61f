#include "envs/checkers/game.hpp"

#include <stdexcept>
#include <string>

#include "envs/checkers/terms.hpp"

namespace metahill::checkers {
namespace {

// Word by word: copied as one vector, a position just written would stall on store forwarding.
Board board_of(const GamePosition& words) { return {words[0], words[1], words[2], Colour{words[3]}}; }

Squares men_of(const Board& board) { return (board.mover | board.other) & ~board.kings; }

}  // namespace

void Game::restart(const Board& start, Colour own_side) {
  own_side_ = own_side;
  start_ = start;
  moves_.clear();
  idle_plies_ = 0;
}

void Game::play(const Move& move) {
  const bool idle = men_of(move.after) == men_of(board()) && move.after.mover == board().other;
  idle_plies_ = idle ? idle_plies_ + 1 : 0;
  moves_.push_back(move);
}

void Game::play(int number) {
  std::optional<Move> chosen;
  int seen = 0;
  for_each_move(board(), [&](const Board& after, Path path) {
    if (seen++ == number) chosen = {path, after};
  });
  if (!chosen) {
    throw std::out_of_range("move " + std::to_string(number) + " was chosen, but the moves here are 0 to " +
                            std::to_string(seen - 1));
  }
  play(*chosen);
}

Ending Game::ending() const {
  if (!can_step(board()) && !must_capture(board())) return Ending::no_move;
  if (occurrences(board()) >= 3) return Ending::repetition;
  return idle_plies_ >= most_idle_plies ? Ending::no_progress : Ending::none;
}

std::optional<Colour> Game::winner() const {
  if (ending() != Ending::no_move) return std::nullopt;
  return opposite(board().turn);
}

std::string_view Game::result() const {
  if (const std::optional<Colour> side = winner()) return *side == Colour::black ? "1-0" : "0-1";
  return ending() == Ending::none ? "*" : "1/2-1/2";
}

int Game::occurrences(const Board& wanted) const {
  // No position comes back after a capture or a man's move.
  int found = 0;
  for (std::size_t ply = moves_.size() - idle_plies_; ply <= moves_.size(); ++ply) {
    found += static_cast<int>(before(ply) == wanted);
  }
  return found;
}

bool Game::seen_before(const GamePosition& position) const { return occurrences(board_of(position)) > 0; }

[[gnu::flatten]] int Game::expand(const GamePosition& position, Successors& successors) const {
  int moves = 0;
  for_each_move(board_of(position), [&](const Board& after, Path) {
    successors[moves++] = {after.mover, after.other, after.kings, static_cast<std::uint64_t>(after.turn)};
  });
  return moves;
}

bool Game::quiet(const GamePosition& position) const {
  const Board board = board_of(position);
  return !must_capture(board) && can_step(board);
}

float Game::material(const GamePosition& position) const { return material_lead(board_of(position)); }

std::span<const std::string_view> Game::term_names() const { return checkers::term_names(); }

void Game::terms(const GamePosition& position, TermSet wanted, float* values) const {
  measure_terms(board_of(position), wanted, values);
}

}  // namespace metahill::checkers
