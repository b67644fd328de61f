#pragma once

#include <algorithm>
#include <vector>

#include "metahill/api/channels.hpp"
#include "metahill/api/practice.hpp"
#include "metahill/simd/lanes.hpp"

namespace metahill {

/// A world's Practice, for any number of moves, from its kinematics in lanes:
///     configure(std::span<const Pack> pose, std::span<Pack> configuration)
template <class Configure>
Practice practice_in_lanes(const Body& body, Configure configure) {
  return Practice([axes = body.low.size(), coordinates = body.configuration.size(), configure](
                      std::size_t count, const float* poses, float* configurations) {
    constexpr std::size_t width = lane_count<Pack>;
    thread_local std::vector<Pack> room;
    room.resize(axes + coordinates);
    const std::span<Pack> pose = std::span(room).first(axes);
    const std::span<Pack> configuration = std::span(room).last(coordinates);
    for (std::size_t first = 0; first < count; first += width) {
      const std::size_t moves = std::min(width, count - first);
      for (std::size_t i = 0; i < axes; ++i)
        pose[i] = Pack::load(poses + i * count + first, first_lanes(moves));
      configure(pose, configuration);
      for (std::size_t k = 0; k < coordinates; ++k) {
        float* const to = configurations + k * count + first;
        if (moves == width) {
          configuration[k].store(to);
        } else {
          std::copy_n(floats(&configuration[k]), moves, to);
        }
      }
    }
  });
}

}  // namespace metahill
