#pragma once

#include "metahill/toolkit/body_drawing.hpp"

namespace metahill {

/// One goal's units, as the paper's Figures 5 and 6 show them.
struct AlvisUnits {
  std::vector<float> do_be, do_be_strength;
  std::vector<float> dont_be, dont_be_strengths;  ///< the outgoing weights, unit by unit
  float winner = 0;                               ///< the most active don't-be unit
};

void draw_units(const Body& body, const AlvisUnits& units, Scene& scene);

/// The paper's Figures 2 and 3: the configurations after 1, 2, 4, ... iterations, and the last.
[[nodiscard]] Scene draw_strobe(const Body& body, std::span<const std::vector<float>> configurations,
                                std::span<const float> target);

}  // namespace metahill
