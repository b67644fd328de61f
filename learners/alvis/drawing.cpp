#include "learners/alvis/drawing.hpp"

#include <fmt/format.h>

namespace metahill {

void draw_units(const Body& body, const AlvisUnits& units, Scene& scene) {
  constexpr Style attracting{ink::good, 2};
  constexpr Style repelling{ink::bad, 2};
  constexpr Style waiting{ink::bad, 1, 0.35F};
  if (body.limbs.empty()) return;
  Panel& do_be = body_panel(scene, fmt::format("Do be: strength {:.3f}", units.do_be_strength[0]));
  do_be.caption = "The do-be unit pulls the arm toward the posture in which it last reached this goal.";
  draw_body<float>(do_be, body, units.do_be, attracting);
  do_be.explain(Shape::Kind::line, attracting, "posture that attracts");

  const std::size_t count = units.dont_be_strengths.size();
  if (count == 0) return;
  const auto winner = static_cast<std::size_t>(units.winner);
  Panel& dont_be = body_panel(
      scene, fmt::format("Don't be: unit {}, strength {:.3f}", winner + 1, units.dont_be_strengths[winner]));
  dont_be.caption =
      "The most active don't-be unit pushes it away from a posture in which it has been failing.";
  const std::size_t size = units.do_be.size();
  for (std::size_t u = 0; u < count; ++u)
    draw_body<float>(dont_be, body, std::span(units.dont_be).subspan(u * size, size),
                     u == winner ? repelling : waiting);
  dont_be.explain(Shape::Kind::line, repelling, "posture that repels");
  dont_be.explain(Shape::Kind::line, waiting, "other units");
}

Scene draw_strobe(const Body& body, std::span<const std::vector<float>> configurations,
                  std::span<const float> target) {
  constexpr Style last{ink::plain, 2};
  constexpr Style wanted{ink::bad, 1.3F};
  Scene scene;
  Panel& panel = body_panel(scene, "After 1, 2, 4, ... iterations");
  panel.caption =
      "The distance to the target is backpropagated through the forward network to the joint angles, which "
      "then turn a little. Later postures are darker.";
  for (std::size_t i = 0; i + 1 < configurations.size(); ++i) {
    const float shade = 0.15F + 0.55F * static_cast<float>(i) / static_cast<float>(configurations.size());
    draw_body<float>(panel, body, configurations[i], {ink::accent, 1, shade});
  }
  draw_body<float>(panel, body, configurations.back(), last);
  if (target.size() >= 4) panel.arrow({target[2], target[3]}, {target[0], target[1]}, wanted);
  panel.circle({target[0], target[1]}, 0.02F * body.reach, wanted);
  panel.explain(Shape::Kind::line, {ink::accent, 1, 0.6F}, "on the way");
  panel.explain(Shape::Kind::line, last, "at the end");
  panel.explain(target.size() >= 4 ? Shape::Kind::arrow : Shape::Kind::circle, wanted, "target");
  return scene;
}

}  // namespace metahill
