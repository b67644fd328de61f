#include "metahill/toolkit/tiles.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace metahill {

std::vector<Parameter> with_tiling_parameters(std::vector<Parameter> own, const Tiling& defaults,
                                              const std::vector<Parameter::Condition>& when) {
  const std::size_t first = own.size();
  own.insert(own.end(),
             {Parameter::integer("tilings", defaults.tilings, "grids over the senses, each shifted a little")
                  .within(1, 256),
              Parameter::integer("tiles", defaults.tiles, "across each sense's range").within(1, 1000),
              Parameter::integer("senses_per_tile", defaults.senses_per_tile,
                                 "every combination of so many senses is tiled; 0 for all senses at once")
                  .within(0, 24)});
  for (Parameter& added : std::span(own).subspan(first)) added.conditions = when;
  return own;
}

Tiling tiling_of(const Parameters& parameters) {
  return {parameters.integer("tilings"), parameters.integer("tiles"), parameters.integer("senses_per_tile")};
}

Tiles::Tiles(std::span<const SenseRange> ranges, const Tiling& tiling) {
  const auto tiles = static_cast<float>(tiling.tiles);
  const auto tilings = static_cast<std::size_t>(tiling.tilings);
  const float last = tiles - 0.5F / static_cast<float>(tilings);  // so that the high end is in the last tile
  for (std::size_t sense = 0; sense < ranges.size(); ++sense) {
    const auto [low, high] = ranges[sense];
    if (low < high) axes_.push_back({sense, low, tiles / (high - low), last});
  }

  const std::size_t together = tiling.senses_per_tile == 0
                                   ? axes_.size()
                                   : std::min<std::size_t>(tiling.senses_per_tile, axes_.size());
  const std::size_t side = tiling.tiles + (tilings > 1 ? 1 : 0);  // a shifted grid needs one tile more
  auto count = static_cast<double>(tilings);
  for (std::size_t k = 0; k < together; ++k)
    count = count * static_cast<double>(side * (axes_.size() - k)) / static_cast<double>(k + 1);
  constexpr double most = 1 << 24;  // floats count exactly up to here
  if (count > most) {
    throw ParameterError("senses_per_tile",
                         fmt::format("{} senses would need {:.3g} tiles, and {} is the most; lower "
                                     "`senses_per_tile`, `tiles` or `tilings`",
                                     axes_.size(), count, most));
  }

  double shifts = count * static_cast<double>(axes_.size());  // each sense has one for each grid
  for (std::size_t k = 0; k < together; ++k) shifts /= static_cast<double>(side);
  if (shifts > most) {
    throw ParameterError(
        "senses_per_tile",
        fmt::format("{} senses have too many combinations; lower `senses_per_tile` or `tilings`",
                    axes_.size()));
  }

  std::vector<int> chosen(axes_.size());
  std::fill_n(chosen.begin(), together, 1);
  do {
    for (std::size_t t = 0; t < tilings; ++t, ++grids_) {
      std::size_t stride = 1;
      std::size_t rank = together;
      for (std::size_t i = axes_.size(); i-- > 0;) {
        Axis& axis = axes_[i];
        axis.shift.push_back(0);
        axis.stride.push_back(0);
        if (chosen[i] == 0) continue;
        axis.grids.push_back(grids_);
        axis.shift.back() = static_cast<float>((2 * --rank + 1) * t % tilings) / static_cast<float>(tilings);
        axis.stride.back() = static_cast<float>(stride);
        stride *= side;
      }
      first_.push_back(static_cast<float>(size_));
      size_ += stride;
    }
  } while (std::ranges::prev_permutation(chosen).found);

  first_.resize(grids_ + lane_count<Pack>);
  for (Axis& axis : axes_) {
    axis.shift.resize(first_.size());
    axis.stride.resize(first_.size());
  }
}

}  // namespace metahill
