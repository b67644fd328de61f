#include "envs/points/drawing.hpp"

#include <fmt/format.h>

#include "metahill/api/scene.hpp"

namespace metahill {

void draw_decision_surface(Probe& learner, bool planar, std::span<const float> points,
                           std::span<const int> classes, Scene& scene) {
  constexpr int squares = 40;
  constexpr float edge = 1.5F;
  constexpr float side = 2 * edge / squares;
  constexpr std::size_t most_points = 500;
  std::vector<float>& senses = learner.percept().senses;
  if (!planar || senses.empty()) return;
  const auto region = [](bool second) { return ink::diverging(second ? -0.25F : 0.25F); };
  const auto dot_of = [](int label) { return Style{ink::category(label), 1, 1, true}; };
  Panel& panel = scene.panel("The decision surface", {-edge, -edge}, {edge, edge});
  panel.caption = "The shade is the learner's answer there. A point on the other class's shade is a mistake.";
  if (classes.size() > most_points)
    panel.caption += fmt::format(" The first {} of {} points are shown.", most_points, classes.size());
  senses.back() = 1;
  for (int square = 0; square < squares * squares; ++square) {
    const int row = square / squares;
    const Point corner{-edge + side * static_cast<float>(square % squares),
                       -edge + side * static_cast<float>(row)};
    senses[0] = corner.x + side / 2;
    senses[1] = corner.y + side / 2;
    panel.cell(corner, {corner.x + side, corner.y + side}, region(learner.act()[0] > 0));
  }
  for (std::size_t row = 0; row < std::min(classes.size(), most_points); ++row) {
    panel.circle({points[row * senses.size()], points[row * senses.size() + 1]},
                 classes.size() > 4 ? 0.035F : 0.08F, dot_of(classes[row]));
  }
  panel.explain(Shape::Kind::circle, dot_of(0), "class A");
  panel.explain(Shape::Kind::circle, dot_of(1), "class B");
  panel.explain(Shape::Kind::cell, {region(false)}, "answers A");
  panel.explain(Shape::Kind::cell, {region(true)}, "answers B");
}

}  // namespace metahill
