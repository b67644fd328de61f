#pragma once

#include "envs/trunk/stage.hpp"
#include "metahill/toolkit/body_drawing.hpp"

namespace metahill {

/// `called` holds x and y of each hand's target.
void draw_arm(const Stage& stage, const Offer& offer, std::span<const Goal> goals,
              std::span<const float> called, std::span<const float> configuration, Scene& scene);

}  // namespace metahill
