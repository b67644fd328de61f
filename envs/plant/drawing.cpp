#include "envs/plant/drawing.hpp"

namespace metahill {

void draw_tracking(std::span<const std::pair<float, float>> trace, int period, Scene& scene) {
  constexpr Style reference{ink::faint, 3};
  constexpr Style output{ink::accent};
  constexpr float width = 8;
  Panel& panel = scene.panel("The plant's output", {0, -2}, {width, 2});
  panel.caption =
      "Time runs to the right, over one period. The learner drives the plant so that its output follows the "
      "reference. The picture is cut off at -2 and 2.";
  const auto time = [&](std::size_t step) {
    return width * static_cast<float>(step) / static_cast<float>(period - 1);
  };
  for (std::size_t step = 1; step < trace.size(); ++step) {
    panel.line({time(step - 1), trace[step - 1].first}, {time(step), trace[step].first}, reference);
    panel.line({time(step - 1), trace[step - 1].second}, {time(step), trace[step].second}, output);
  }
  panel.explain(Shape::Kind::line, reference, "reference");
  panel.explain(Shape::Kind::line, output, "output");
}

}  // namespace metahill
