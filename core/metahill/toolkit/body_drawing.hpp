#pragma once

#include <span>

#include "metahill/api/channels.hpp"
#include "metahill/api/scene.hpp"
#include "metahill/simd/lanes.hpp"

namespace metahill {

/// A panel that holds all but the body's most stretched postures.
inline Panel& body_panel(Scene& scene, std::string title, const Body& body) {
  const float reach = body.reach > 4 ? 0.68F * body.reach : body.reach;
  return scene.panel(std::move(title), {-reach, -0.8F * reach}, {reach, 1.1F * reach});
}

/// Draws the limbs of the configuration in the first lane.
template <class R>
void draw_body(Panel& panel, const Body& body, std::span<const R> configuration, Style style) {
  const auto joint = [&](int at) {
    return Point{in_lane(configuration[at], 0), in_lane(configuration[at + 1], 0)};
  };
  for (const auto& [inner, outer] : body.limbs) {
    panel.line(joint(inner), joint(outer), style);
    panel.circle(joint(inner), 0.013F * body.reach, {style.ink, 1, style.opacity, true});
  }
}

}  // namespace metahill
