#include "envs/checkers/drawing.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "envs/checkers/notation.hpp"
#include "envs/checkers/terms.hpp"

namespace metahill::checkers {
namespace {

Point centre_of(int number, Colour near) {
  const int place = near == Colour::white ? number : square_count + 1 - number;
  return {static_cast<float>(column_of(place)) + 0.5F, 7.5F - static_cast<float>(row_of(place))};
}

void draw_piece(Panel& panel, Point at, bool black, bool king) {
  constexpr float radius = 0.34F;
  panel.circle(at, radius, {.ink = black ? ink::plain : ink::paper, .filled = true});
  panel.circle(at, radius);
  if (king) panel.text(at, "K", {.ink = black ? ink::paper : ink::plain, .weight = 1.2F});
}

std::string state_of(const Game& game) {
  if (const std::optional<Colour> winner = game.winner()) return fmt::format("{} has won", name_of(*winner));
  return game.ending() == Ending::none ? fmt::format("{} to move", name_of(game.board().turn)) : "drawn";
}

/// Pairs of static and backed-up value, at the quiet positions of some games that the weights play alone.
std::vector<Point> value_pairs(const LinearEvaluation& evaluation, int depth, std::span<const Board> openings,
                               float limit) {
  constexpr std::size_t games = 24;
  std::vector<Point> pairs;
  Random random;
  Game game;
  for (std::size_t i = 0; i < games; ++i) {
    for (game.restart(openings[i * openings.size() / games]); game.ending() == Ending::none;) {
      const SearchResult found = search(game, evaluation, depth, random.bits());
      const Point pair{evaluation(game, game.position()), found.value};
      const bool sampled = game.moves().size() % 3 == 0 && game.moves().size() < 75;
      if (sampled && found.evaluated && game.quiet(game.position()) && std::abs(pair.x) < limit &&
          std::abs(pair.y) < limit) {
        pairs.push_back(pair);
      }
      game.play(found.move);
    }
  }
  return pairs;
}

}  // namespace

void draw_game(const Game& game, Scene& scene) {
  const Colour near = game.own_side();
  Panel& panel =
      scene.panel(fmt::format("The learner has {}; {}", name_of(near), state_of(game)), {0, 0}, {8, 8});
  const Board& board = game.board();
  for (int number = 1; number <= square_count; ++number) {
    const Point at = centre_of(number, near);
    panel.cell({at.x - 0.5F, at.y - 0.5F}, {at.x + 0.5F, at.y + 0.5F}, ink::faint, 0.6F);
    if ((board.empty() & square(number)) != 0) continue;
    draw_piece(panel, at, (board.pieces(Colour::black) & square(number)) != 0,
               (board.kings & square(number)) != 0);
  }
  const std::size_t plies = game.moves().size();
  for (std::size_t ply = plies - std::min<std::size_t>(plies, 2); ply < plies; ++ply) {
    const std::vector<int> path = game.moves()[ply].path.numbers();
    const Style style{game.before(ply).turn == near ? ink::accent : ink::bad, 1.5F};
    for (std::size_t i = 1; i < path.size(); ++i)
      panel.arrow(centre_of(path[i - 1], near), centre_of(path[i], near), style);
  }
}

void draw_hyperplane(std::span<const float> weights, int depth, std::span<const Board> openings,
                     Scene& scene) {
  constexpr float limit = 5;
  Panel& panel = scene.panel("The hyperplane against backed-up values", {-limit, -limit}, {limit, limit});
  panel.x_label = "material + w . x, in men";
  panel.y_label = fmt::format("backed up from depth {}", depth);
  panel.line({-limit, -limit}, {limit, limit}, {ink::faint});
  for (const Point pair : value_pairs(LinearEvaluation::of(weights), depth, openings, limit)) {
    panel.circle(pair, 0.06F, {.ink = ink::accent, .opacity = 0.45F, .filled = true});
  }
}

}  // namespace metahill::checkers
