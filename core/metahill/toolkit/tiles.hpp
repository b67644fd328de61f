#pragma once

#include <span>
#include <string>
#include <vector>

#include "metahill/api/channels.hpp"
#include "metahill/api/parameters.hpp"
#include "metahill/simd/kernels.hpp"

namespace metahill {

struct Tiling {
  int tilings = 8;
  int tiles = 8;            ///< across each sense's range
  int senses_per_tile = 0;  ///< every combination of so many senses is tiled; 0 for all senses at once
};

/// `own`, then `tilings`, `tiles` and `senses_per_tile` with these defaults, read only if `when` holds.
[[nodiscard]] std::vector<Parameter> with_tiling_parameters(
    std::vector<Parameter> own, const Tiling& defaults = {},
    const std::vector<Parameter::Condition>& when = {});
[[nodiscard]] Tiling tiling_of(const Parameters& parameters);

/// Tile coding: grids laid over the senses, each a little apart from the last, with one active tile in each.
/// Tiling t of n is shifted by t/n, 3t/n, 5t/n, ... of a tile along its senses. A sense outside its range
/// counts as at the nearer end, and a constant one is passed over.
class Tiles {
 public:
  /// Throws ParameterError if there would be too many.
  Tiles(std::span<const SenseRange> ranges, const Tiling& tiling);

  /// How many tiles there are.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// How many of them are active at once: one in each grid.
  [[nodiscard]] std::size_t active() const { return grids_; }

  /// Writes the active tiles' numbers, in rising order.
  template <class R>
  [[gnu::always_inline]] void find(std::span<const R> senses, std::span<R> numbers) const {
    if constexpr (std::is_same_v<R, float>) {
      find_across_grids(senses, numbers);
    } else {
      for (std::size_t grid = 0; grid < grids_; ++grid) numbers[grid] = first_[grid];
      for (const Axis& axis : axes_) {
        const R place = axis.place(senses[axis.sense]);
        for (const std::size_t grid : axis.grids)
          numbers[grid] = fma(floor(place + axis.shift[grid]), R(axis.stride[grid]), numbers[grid]);
      }
    }
  }

 private:
  struct Axis {
    std::size_t sense;
    float low, scale, last;
    std::vector<std::size_t> grids;    ///< those that lie over this sense
    std::vector<float> shift, stride;  ///< for every grid; 0 for the others

    /// In tiles, from the low end. NaN counts as that end.
    template <class R>
    [[nodiscard, gnu::always_inline]] R place(const R& value) const {
      return min(max((value - low) * scale, R(0.F)), R(last));
    }
  };

  /// A single run has the lanes free for its grids.
  [[gnu::always_inline]] void find_across_grids(std::span<const float> senses,
                                                std::span<float> numbers) const {
    constexpr std::size_t width = lane_count<Pack>;
    for (std::size_t grid = 0; grid < grids_; grid += width) {
      Pack found = Pack::load(&first_[grid]);
      for (const Axis& axis : axes_) {
        const Pack place = axis.place(senses[axis.sense]);
        found = fma(floor(place + Pack::load(&axis.shift[grid])), Pack::load(&axis.stride[grid]), found);
      }
      if (grid + width <= grids_) {
        found.store(&numbers[grid]);
      } else {
        for (int lane = 0; grid + lane < grids_; ++lane) numbers[grid + lane] = in_lane(found, lane);
      }
    }
  }

  std::size_t size_ = 0, grids_ = 0;
  std::vector<float> first_;  ///< each grid's first tile; like `shift` and `stride`, padded to whole packs
  std::vector<Axis> axes_;
};

}  // namespace metahill
