#include "envs/trunk/drawing.hpp"

namespace metahill {

void draw_arm(const Stage& stage, const Offer& offer, std::span<const Goal> goals,
              std::span<const float> called, std::span<const float> configuration, Scene& scene) {
  constexpr Style limb{ink::plain, 2};
  constexpr Style target{ink::good, 1, 0.8F, true};
  constexpr Style other_target{ink::faint};
  const std::size_t hands = stage.arm.hands.size();
  Panel& panel = body_panel(scene, "The arm");
  panel.caption = hands == 1
                      ? "The learner turns the joints, a little at each step, until the tip touches the "
                        "called target."
                      : "The learner turns the joints, a little at each step, until each hand touches "
                        "its target at the same time.";
  for (const Goal& goal : goals) {
    for (const Point place : goal.targets) panel.circle(place, stage.radius, other_target);
  }
  for (std::size_t hand = 0; hand < hands; ++hand) {
    panel.circle({called[2 * hand], called[2 * hand + 1]}, stage.radius, target);
    const int tip = stage.arm.place_of(stage.arm.hands[hand]);
    panel.traced.push_back({configuration[tip], configuration[tip + 1]});
  }
  for (std::size_t goal = 0; hands == 1 && goal < goals.size(); ++goal)
    panel.text(goals[goal].targets[0], offer.goals[goal], {ink::plain, 0.85F, 0.75F});
  draw_body(panel, offer.body, configuration, limb);
  panel.explain(Shape::Kind::line, limb, "arm");
  panel.explain(Shape::Kind::circle, target, "called target");
  if (!goals.empty()) panel.explain(Shape::Kind::circle, other_target, "other targets");
}

}  // namespace metahill
