#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "metahill/api/scene.hpp"

namespace metahill {

/// A site of a hexagonal sheet, in axial coordinates.
struct HexSite {
  int i = 0, j = 0;

  [[nodiscard]] int distance_to(HexSite other) const {
    return std::max({std::abs(i - other.i), std::abs(j - other.j), std::abs(i + j - other.i - other.j)});
  }
  [[nodiscard]] Point place() const {
    return {static_cast<float>(i) + 0.5F * static_cast<float>(j), -0.866F * static_cast<float>(j)};
  }
};

/// The sites within that distance of the centre, row by row from the top.
inline std::vector<HexSite> hexagon(int radius) {
  std::vector<HexSite> sites;
  for (int j = -radius; j <= radius; ++j) {
    for (int i = -radius; i <= radius; ++i) {
      if (HexSite{i, j}.distance_to({}) <= radius) sites.push_back({i, j});
    }
  }
  return sites;
}

}  // namespace metahill
