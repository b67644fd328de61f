#pragma once

#include <span>

#include "envs/patterns/bar_tuning.hpp"
#include "metahill/api/scene.hpp"

namespace metahill {

/// `weights` has a row for each unit, or is empty.
void draw_weights(std::span<const float> weights, std::size_t units, Scene& scene);
/// A damaged cue beside its pattern, and the recall beside the right answer. Bits are -1 or 1.
void draw_recall(std::span<const float> cue, std::span<const float> pattern, std::span<const float> recall,
                 std::span<const float> answer, Scene& scene);
void draw_orientation_map(std::span<const BarTuning> cells, int bars, Scene& scene);

}  // namespace metahill
