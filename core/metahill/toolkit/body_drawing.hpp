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

/// A panel with no extent of its own, which is fitted to all that an episode draws in it.
inline Panel& body_panel(Scene& scene, std::string title) { return scene.panel(std::move(title), {}, {}); }

/// Draws the limbs of the configuration in the first lane.
template <class R>
void draw_body(Panel& panel, const Body& body, std::span<const R> configuration, Style style) {
  const auto joint = [&](int at) {
    return Point{in_lane(configuration[at], 0), in_lane(configuration[at + 1], 0)};
  };
  for (const auto& [inner, outer] : body.limbs) {
    panel.line(joint(inner), joint(outer), style);
    panel.circle(joint(inner), 0.007F * style.weight * body.reach, {style.ink, 1, style.opacity, true});
  }
}

}  // namespace metahill
