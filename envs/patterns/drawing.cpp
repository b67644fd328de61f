#include "envs/patterns/drawing.hpp"

#include <cmath>

#include "metahill/simd/kernels.hpp"
#include "metahill/toolkit/hexagon.hpp"

namespace metahill {
namespace {

Panel& draw_bits(const char* title, std::span<const float> bits, std::span<const float> truth, Scene& scene) {
  const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(bits.size())));
  Panel& panel = scene.panel(title, {0, -static_cast<float>(side)}, {static_cast<float>(side), 0});
  for (std::size_t bit = 0; bit < bits.size(); ++bit) {
    const std::size_t row = bit / side;
    const Point corner{static_cast<float>(bit % side), -static_cast<float>(row)};
    if (bits[bit] > 0 || bits[bit] != truth[bit])
      panel.cell(corner, {corner.x + 1, corner.y - 1}, bits[bit] == truth[bit] ? ink::plain : ink::bad);
  }
  panel.explain(Shape::Kind::cell, {ink::plain}, "+1");
  panel.explain(Shape::Kind::cell, {ink::paper}, "-1");
  panel.explain(Shape::Kind::cell, {ink::bad}, "wrong");
  return panel;
}

}  // namespace

void draw_weights(std::span<const float> weights, std::size_t units, Scene& scene) {
  if (weights.empty()) return;
  const std::size_t lines = weights.size() / units;
  Panel& panel = scene.panel("Weights", {0, -static_cast<float>(units)}, {static_cast<float>(lines), 0});
  panel.caption =
      "A row for each unit, and a column for each input line. Each row is scaled by its largest weight.";
  for (std::size_t unit = 0; unit < units; ++unit) {
    const std::span row = weights.subspan(unit * lines, lines);
    const float largest = abs(std::ranges::max(row, {}, [](float weight) { return abs(weight); })) + 1e-20F;
    for (std::size_t line = 0; line < lines; ++line) {
      const Point corner{static_cast<float>(line), -static_cast<float>(unit)};
      panel.cell(corner, {corner.x + 1, corner.y - 1}, ink::diverging(row[line] / largest));
    }
  }
  panel.explain(Shape::Kind::cell, {ink::diverging(1)}, "positive");
  panel.explain(Shape::Kind::cell, {ink::diverging(0)}, "zero");
  panel.explain(Shape::Kind::cell, {ink::diverging(-1)}, "negative");
}

void draw_recall(std::span<const float> cue, std::span<const float> pattern, std::span<const float> recall,
                 std::span<const float> answer, Scene& scene) {
  draw_bits("The cue", cue, pattern, scene).caption =
      "The learner is shown the first stored pattern, with any damage, and must recall its answer. Each "
      "square "
      "is one bit.";
  draw_bits("The recall", recall, answer, scene);
}

void draw_orientation_map(std::span<const BarTuning> cells, int bars, Scene& scene) {
  constexpr Style silent{ink::faint, 1, 1, true};
  constexpr float unimodal = 0.75F;
  constexpr float multimodal = 0.2F;
  Panel& panel = scene.panel("Each cell's favourite bar", {-8, -7}, {8, 7});
  panel.caption =
      "Each disc is a cell of the cortex. Its stroke and its colour give the angle of the bar that it "
      "answers "
      "most. In an orientation map, neighbours favour like angles.";
  const std::vector<HexSite> sites = hexagon(7);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const Point at = sites[i].place();
    if (cells[i].bars == 0) {
      panel.circle(at, 0.08F, silent);
      continue;
    }
    const float turn = static_cast<float>(cells[i].favourite) / static_cast<float>(bars);
    const SinCos<float> half = sin_cos(pi * (0.5F - turn));
    panel.circle(at, 0.48F, {ink::hue(turn), 1, cells[i].ranges == 1 ? unimodal : multimodal, true});
    panel.line({at.x - 0.36F * half.cos, at.y - 0.36F * half.sin},
               {at.x + 0.36F * half.cos, at.y + 0.36F * half.sin});
  }
  panel.explain(Shape::Kind::circle, {ink::hue(0), 1, unimodal, true}, "one range of angles");
  panel.explain(Shape::Kind::circle, {ink::hue(0), 1, multimodal, true}, "several, or all");
  panel.explain(Shape::Kind::circle, silent, "silent");
}

}  // namespace metahill
