#include "envs/landmark/drawing.hpp"

#include <fmt/format.h>

namespace metahill {
namespace {

Panel& map_of(const Terrain& terrain, bool swapped, std::string title, Scene& scene) {
  constexpr Style tree{ink::good, 1, 0.5F, true};
  constexpr Style landmark{ink::accent, 1, 1, true};
  Panel& panel = scene.panel(std::move(title), {-1, -1}, {Terrain::side, Terrain::side});
  for (int cell = 0; cell < Terrain::cells; ++cell) {
    const auto [x, y] = Terrain::place_of(cell);
    if (terrain.walled.at(cell)) panel.cell({x - 0.5F, y - 0.5F}, {x + 0.5F, y + 0.5F}, ink::faint);
  }
  panel.circle(terrain.tree, 1, tree);
  for (std::size_t i = 0; i < Terrain::landmark_count; ++i) {
    const Point at =
        terrain.landmarks.at(swapped && i >= Terrain::east ? Terrain::east + Terrain::west - i : i);
    panel.circle(at, 0.7F, landmark);
    panel.text(at, std::string(1, "NSEW"[i]), {ink::paper});
  }
  panel.explain(Shape::Kind::circle, tree, "tree");
  panel.explain(Shape::Kind::circle, landmark, "landmark");
  if (terrain.has_walls) panel.explain(Shape::Kind::cell, {ink::faint}, "wall");
  return panel;
}

}  // namespace

void draw_walk(const Terrain& terrain, bool swapped, Point learner, Scene& scene) {
  constexpr Style walker{ink::plain, 1, 1, true};
  Panel& panel = map_of(terrain, swapped, "The way to the tree", scene);
  panel.caption =
      "The learner must reach the tree. Each landmark gives off an odour that fades with distance.";
  panel.traced = {learner};
  panel.circle(learner, 0.35F, walker);
  panel.explain(Shape::Kind::circle, walker, "learner");
}

void draw_survey(const Terrain& terrain, bool swapped, const Survey& survey, Scene& scene) {
  constexpr Style move{ink::plain, 0.6F};
  Panel& panel = map_of(terrain, swapped, fmt::format("Expected moves; S(w) = {:.1f}", survey.height), scene);
  panel.caption =
      "Each arrow is the learner's mean move from that place. S(w) adds up the payoff that one move gains, "
      "over all places: it is greatest when every arrow points at the tree.";
  for (const auto& [from, by] : survey.mean_moves)
    panel.arrow({from.x - 0.3F * by.x, from.y - 0.3F * by.y}, {from.x + 0.3F * by.x, from.y + 0.3F * by.y},
                move);
  panel.explain(Shape::Kind::arrow, move, "mean move");
}

}  // namespace metahill
