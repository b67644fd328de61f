#include "envs/reward/drawing.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "envs/reward/grid_map.hpp"
#include "metahill/api/scene.hpp"
#include "metahill/simd/functions.hpp"

namespace metahill {
namespace {

constexpr Style rod{ink::plain, 3};
constexpr Style solid{ink::plain, 1, 1, true};
constexpr Style scenery{ink::faint, 1.5F};
constexpr Style target{ink::good, 1.5F};
constexpr Style effort{ink::accent, 1.5F};

/// So far from a point, at an angle that runs anticlockwise from straight down.
Point swung(Point from, float angle, float length) {
  return {from.x + length * sin_cos(angle).sin, from.y - length * sin_cos(angle).cos};
}

void draw_push(Panel& panel, Point from, Point by, const char* meaning) {
  if (by.x != 0 || by.y != 0) panel.arrow(from, {from.x + by.x, from.y + by.y}, effort);
  panel.explain(Shape::Kind::arrow, effort, meaning);
}

Point centre_of(const GridMap& map, int place) {
  const int row = place / map.width;
  return {static_cast<float>(place % map.width), static_cast<float>(map.height - 1 - row)};
}

Panel& grid_panel(const GridMap& map, std::string title, Scene& scene) {
  struct Look {
    GridMap::Ground ground;
    Ink ink;
    float opacity;
    const char* meaning;
  };
  constexpr std::array<Look, 7> looks{{{GridMap::floor, ink::faint, 0.25F, "floor"},
                                       {GridMap::ice, ink::faint, 0.25F, "ice"},
                                       {GridMap::start, ink::accent, 0.35F, "start"},
                                       {GridMap::goal, ink::good, 0.6F, "goal"},
                                       {GridMap::wall, ink::plain, 0.7F, "wall"},
                                       {GridMap::cliff, ink::bad, 0.35F, "cliff"},
                                       {GridMap::hole, ink::bad, 0.8F, "hole"}}};
  Panel& panel = scene.panel(std::move(title), {-0.6F, -0.6F},
                             {static_cast<float>(map.width) - 0.4F, static_cast<float>(map.height) - 0.4F});
  for (const Look& look : looks) {
    if (map.has(look.ground))
      panel.explain(Shape::Kind::cell, {look.ink, 1, look.opacity, true}, look.meaning);
    for (int place = 0; place < map.size(); ++place) {
      const auto [x, y] = centre_of(map, place);
      if (map.ground[place] == look.ground)
        panel.cell({x - 0.47F, y - 0.47F}, {x + 0.47F, y + 0.47F}, look.ink, look.opacity);
    }
  }
  return panel;
}

}  // namespace

void draw_cart_pole(float position, float angle, float push, float pole_length, float track, Scene& scene) {
  constexpr Style end{ink::bad, 1.5F};
  Panel& panel = scene.panel("Cart and pole", {-track - 0.6F, -0.6F}, {track + 0.6F, pole_length + 0.6F});
  panel.caption =
      "Each step pushes the cart left or right. The episode fails when the pole leans by more than 12 "
      "degrees, "
      "or the cart leaves the track.";
  panel.line({-track, -0.15F}, {track, -0.15F}, scenery);
  for (const float x : {-track, track}) panel.line({x, -0.3F}, {x, 0.3F}, end);
  panel.cell({position - 0.25F, -0.15F}, {position + 0.25F, 0.1F}, ink::plain, 0.5F);
  panel.line({position, 0}, {position + pole_length * sin_cos(angle).sin, pole_length * sin_cos(angle).cos},
             rod);
  draw_push(panel, {position, -0.35F}, {0.5F * push, 0}, "push");
  panel.explain(Shape::Kind::line, end, "end of the track");
}

void draw_mountain_car(float position, float push, SenseRange road, float flag, Scene& scene) {
  constexpr int pieces = 36;
  const auto above_road = [](float x, float by) { return Point{x, 0.3F * sin_cos(3 * x).sin + by}; };
  const auto along = [&](int i) { return above_road(std::lerp(road.low, road.high, 1.F * i / pieces), 0); };
  Panel& panel = scene.panel("Mountain car", {road.low - 0.15F, -0.4F}, {road.high + 0.15F, 0.55F});
  panel.caption =
      "The engine is too weak for the slope, so the car must back away from the flag to gain speed.";
  for (int i = 0; i < pieces; ++i) panel.line(along(i), along(i + 1), scenery);
  panel.line(above_road(flag, 0), above_road(flag, 0.18F), target);
  panel.cell(above_road(flag, 0.12F), {flag + 0.08F, above_road(flag, 0.18F).y}, ink::good);
  panel.circle(above_road(position, 0.04F), 0.04F, solid);
  panel.explain(Shape::Kind::circle, solid, "car");
  panel.explain(Shape::Kind::line, target, "flag");
  draw_push(panel, above_road(position, 0.14F), {0.14F * push, 0}, "push");
}

void draw_acrobot(float shoulder, float elbow, float push, Scene& scene) {
  Panel& panel = scene.panel("Acrobot", {-2.3F, -2.3F}, {2.3F, 2.3F});
  panel.caption = "Only the elbow has a motor. The tip must swing above the line.";
  const Point joint = swung({}, shoulder, 1);
  const Point tip = swung(joint, shoulder + elbow, 1);
  panel.line({-2.2F, 1}, {2.2F, 1}, target);
  panel.line({}, joint, rod);
  panel.line(joint, tip, rod);
  for (const Point pivot : {Point{}, joint}) panel.circle(pivot, 0.07F, solid);
  panel.traced = {tip};
  panel.explain(Shape::Kind::line, target, "height to reach");
  draw_push(panel, swung(joint, shoulder + elbow, 0.5F),
            {0.5F * push * sin_cos(shoulder + elbow).cos, 0.5F * push * sin_cos(shoulder + elbow).sin},
            "torque");
}

void draw_pendulum(float angle, float push, Scene& scene) {
  Panel& panel = scene.panel("Pendulum", {-1.4F, -1.4F}, {1.4F, 1.4F});
  panel.caption =
      "The torque is too weak to lift the rod at once. Each step costs more the farther it is from upright.";
  const Point tip = swung({}, angle, -1);
  panel.circle({0, 1}, 0.1F, target);
  panel.line({}, tip, rod);
  panel.circle({}, 0.05F, solid);
  panel.traced = {tip};
  panel.explain(Shape::Kind::circle, target, "upright");
  draw_push(panel, tip, {-0.5F * push * sin_cos(angle).cos, -0.5F * push * sin_cos(angle).sin}, "torque");
}

void draw_grid_walk(const GridMap& map, int place, Scene& scene) {
  Panel& panel = grid_panel(map, "The way to the goal", scene);
  panel.caption = "The learner must walk from the start to the goal.";
  if (map.has(GridMap::cliff)) panel.caption += " A cliff sends it back to the start.";
  if (map.has(GridMap::hole)) panel.caption += " A hole ends the episode.";
  if (map.slip > 0) panel.caption += " A move may slip to either side.";
  panel.traced = {centre_of(map, place)};
  panel.circle(panel.traced[0], 0.25F, solid);
  panel.explain(Shape::Kind::circle, solid, "learner");
}

void draw_grid_policy(const GridMap& map, std::span<const float> choices, Scene& scene) {
  Panel& panel = grid_panel(map, "Chosen moves", scene);
  panel.caption = "Each arrow is the move that a frozen copy of the learner chose in that place.";
  for (int place = 0; place < map.size(); ++place) {
    if (!map.is_open(place) || !(choices[place] >= 0 && choices[place] < GridMap::directions)) continue;
    const GridMap::Direction& way = map.ways.at(static_cast<std::size_t>(choices[place]));
    const auto [x, y] = centre_of(map, place);
    const Point by{0.3F * static_cast<float>(way.right), -0.3F * static_cast<float>(way.down)};
    panel.arrow({x - by.x, y - by.y}, {x + by.x, y + by.y});
  }
  panel.explain(Shape::Kind::arrow, {}, "move");
}

void draw_bandit(std::span<const float> means, float noise, int pulled, float paid, Scene& scene) {
  constexpr Style mean{ink::plain, 2};
  const auto [least, most] = std::ranges::minmax(means);
  const float margin = 3 * noise + 0.1F * (most - least) + 0.1F;
  Panel& panel = scene.panel("The arms", {0.4F, least - margin},
                             {static_cast<float>(means.size()) + 0.6F, most + margin});
  panel.x_label = "arm";
  panel.y_label = "reward";
  panel.caption = "A pull pays its arm's mean, plus noise. The learner sees only what it is paid.";
  for (int arm = 0; arm < std::ssize(means); ++arm) {
    const auto x = static_cast<float>(arm + 1);
    panel.cell({x - 0.3F, means[arm] - noise}, {x + 0.3F, means[arm] + noise}, ink::faint, 0.5F);
    panel.line({x - 0.3F, means[arm]}, {x + 0.3F, means[arm]}, mean);
    if (arm == pulled) panel.line({x - 0.4F, paid}, {x + 0.4F, paid}, effort);
  }
  panel.explain(Shape::Kind::line, mean, "mean");
  panel.explain(Shape::Kind::cell, {ink::faint, 1, 0.5F, true}, "one deviation each way");
  panel.explain(Shape::Kind::line, effort, "what this pull paid");
  if (pulled >= 0) scene.event = fmt::format("arm {} pays {:.2f}", pulled + 1, paid);
}

}  // namespace metahill
