#pragma once

#include <array>

#include "metahill/api/parameters.hpp"
#include "metahill/api/scene.hpp"
#include "metahill/simd/kernels.hpp"

namespace metahill {

/// The landmark world's grid, and what the study has placed on it.
struct Terrain {
  static constexpr int side = 20, cells = side * side;
  static constexpr float last = side - 1;
  static constexpr std::size_t landmark_count = 4, east = 2, west = 3;

  /// Throws ParameterError, also if walls cut a cell off from the tree.
  explicit Terrain(const Parameters& parameters);

  static int cell_at(float x, float y) { return static_cast<int>(y) * side + static_cast<int>(x); }
  static Point place_of(int cell) {
    const int row = cell / side;
    return {static_cast<float>(cell % side), static_cast<float>(row)};
  }
  /// Where a move ends: edges stop it on that axis, and a wall stops it altogether.
  [[nodiscard]] Point after(Point from, Point move) const;

  template <class R>
  [[nodiscard]] Mask<R> at_tree(const R& x, const R& y) const {
    return squared_length(x - tree.x, y - tree.y) <= 1.F;
  }
  /// The distance still to go, as the crow flies.
  template <class R>
  [[nodiscard]] R gap(const R& x, const R& y) const {
    return max(length(x - tree.x, y - tree.y) - 1.F, R(0.F));
  }
  template <class R>
  [[nodiscard]] R payoff(const R& x, const R& y) const {
    return fma(length(x - tree.x, y - tree.y), R(-1.F / side), R(1.F));
  }

  std::array<Point, landmark_count> landmarks;
  Point tree;
  bool has_walls = false;
  std::array<bool, cells> walled{};
  std::vector<int> open_cells;
  std::array<Point, cells> way{};  ///< the first move of a shortest path to the tree
};

}  // namespace metahill
