#pragma once

#include <span>

#include "metahill/api/channels.hpp"
#include "metahill/api/scene.hpp"
#include "metahill/simd/lanes.hpp"

namespace metahill {

/// Only the first lane is ever drawn.
template <class R>
std::vector<float> first_lane(std::span<const R> values) {
  std::vector<float> lane;
  lane.reserve(values.size());
  for (const R& value : values) lane.push_back(in_lane(value, 0));
  return lane;
}

/// A panel that holds every posture of the body.
inline Panel& body_panel(Scene& scene, std::string title, const Body& body) {
  const float edge = 1.02F * body.reach;
  return scene.panel(std::move(title), {-edge, -edge}, {edge, edge});
}

/// Draws the limbs of the configuration in the first lane.
template <class R>
void draw_body(Panel& panel, const Body& body, std::span<const R> configuration, Style style) {
  const auto joint = [&](int at) {
    return Point{in_lane(configuration[at], 0), in_lane(configuration[at + 1], 0)};
  };
  for (const auto& [inner, outer] : body.limbs) {
    panel.line(joint(inner), joint(outer), style);
    panel.circle(joint(inner), 0.009F * style.weight * body.reach, {style.ink, 1, style.opacity, true});
  }
}

}  // namespace metahill
