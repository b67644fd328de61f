#pragma once

#include <span>
#include <utility>

#include "metahill/api/scene.hpp"

namespace metahill {

/// `trace` holds the reference and the output at each step of the period so far.
void draw_tracking(std::span<const std::pair<float, float>> trace, int period, Scene& scene);

}  // namespace metahill
