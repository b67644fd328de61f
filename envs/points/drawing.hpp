#pragma once

#include "metahill/api/environment.hpp"

namespace metahill {

/// What the learner answers all over the plane, under the points. Draws nothing unless they are `planar`.
/// `points` has a row of senses for each of `classes`; any sense past the second is a constant.
void draw_decision_surface(Probe& learner, bool planar, std::span<const float> points,
                           std::span<const int> classes, Scene& scene);

}  // namespace metahill
