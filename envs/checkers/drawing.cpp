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

/// How the game stands, from the learner's side. Empty while it goes on.
std::string ending_of(const Game& game) {
  if (const std::optional<Colour> winner = game.winner()) {
    const Colour loser = opposite(*winner);
    return fmt::format("{} for the learner: {} has no {} left",
                       *winner == game.own_side() ? "A win" : "A loss", name_of(loser),
                       game.board().pieces(loser) == 0 ? "piece" : "move");
  }
  if (game.ending() == Ending::repetition) return "A draw: the same position has come up three times";
  if (game.ending() == Ending::none) return "";
  return fmt::format("A draw: {} moves each with no capture, and no man moved", Game::most_idle_plies / 2);
}

/// The board after so many plies, with the last of them.
Scene position_after(const Game& game, std::size_t plies) {
  constexpr Style own_move{ink::accent, 2};
  constexpr Style other_move{ink::bad, 2};
  constexpr Style captured{ink::bad, 1.3F};
  const Colour near = game.own_side();
  const Board& board = game.before(plies);
  Scene scene{.event = fmt::format("The opening position; {} to move", name_of(board.turn))};
  const auto off_board = [&](Colour side) { return most_pieces - count(board.pieces(side)); };
  Panel& panel = scene.panel(
      fmt::format("Captured: {} black, {} white", off_board(Colour::black), off_board(Colour::white)), {0, 0},
      {8, 8});
  panel.caption = fmt::format(
      "The learner has {}, and plays up the board. Moves name the numbered squares: 11-15 is a step, and "
      "15x24 a "
      "capture. K is a king.",
      name_of(near));
  for (int number = 1; number <= square_count; ++number) {
    const Point at = centre_of(number, near);
    panel.cell({at.x - 0.5F, at.y - 0.5F}, {at.x + 0.5F, at.y + 0.5F}, ink::faint, 0.6F);
    panel.text({at.x - 0.35F, at.y + 0.38F}, std::to_string(number), {ink::plain, 0.72F, 0.85F});
    if ((board.empty() & square(number)) != 0) continue;
    draw_piece(panel, at, (board.pieces(Colour::black) & square(number)) != 0,
               (board.kings & square(number)) != 0);
  }
  panel.explain(Shape::Kind::arrow, own_move, "learner's move");
  panel.explain(Shape::Kind::arrow, other_move, "opponent's");
  panel.explain(Shape::Kind::circle, captured, "just captured");
  if (plies == 0) return scene;

  const Board& before = game.before(plies - 1);
  const Move& move = game.moves()[plies - 1];
  const Squares taken = before.other & ~board.mover;
  for (Squares rest = taken; rest != 0; rest &= rest - 1)
    panel.circle(centre_of(number_of(rest), near), 0.3F, captured);
  const std::vector<int> path = move.path.numbers();
  for (std::size_t i = 1; i < path.size(); ++i)
    panel.arrow(centre_of(path[i - 1], near), centre_of(path[i], near),
                before.turn == near ? own_move : other_move);
  scene.event =
      fmt::format("{}. {} plays {}", (plies + 1) / 2, name_of(before.turn), move_text(before, move));
  if (taken != 0) scene.event += fmt::format(", and takes {}", count(taken));
  return scene;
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

void draw_game(const Game& game, bool with_replies, Scene& scene) {
  const std::size_t plies = game.moves().size();
  scene = position_after(game, plies);
  if (const std::string ending = ending_of(game); !ending.empty()) scene.event += ". " + ending;
  if (with_replies && plies > 0 && !game.opponents_turn())
    scene.earlier.push_back(position_after(game, plies - 1));
}

void draw_hyperplane(std::span<const float> weights, std::span<const Board> openings, Scene& scene) {
  constexpr int depth = 4;
  constexpr float limit = 5;
  constexpr Style position{.ink = ink::accent, .opacity = 0.45F, .filled = true};
  if (weights.empty()) return;
  Panel& panel = scene.panel("The hyperplane against backed-up values", {-limit, -limit}, {limit, limit});
  panel.x_label = "material + w . x, in men";
  panel.y_label = fmt::format("backed up from depth {}", depth);
  panel.caption =
      "Each dot is a quiet position: its value at a glance, against its value after looking ahead. Samuel's "
      "learning moves the dots toward the line. Positions worth over five men are left out.";
  panel.explain(Shape::Kind::circle, position, "position");
  panel.explain(Shape::Kind::line, {ink::faint}, "the two values agree");
  panel.line({-limit, -limit}, {limit, limit}, {ink::faint});
  for (const Point pair : value_pairs(LinearEvaluation::of(weights), depth, openings, limit)) {
    panel.circle(pair, 0.06F, position);
  }
}

}  // namespace metahill::checkers
