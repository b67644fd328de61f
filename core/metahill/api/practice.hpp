#pragma once

#include <functional>
#include <span>
#include <utility>

namespace metahill {

/// Moves the body to poses, with no goal posed, and reports its configurations.
class Practice {
 public:
  /// Makes `count` moves. Coordinate i of move m is at i * count + m, which is how lanes lie in memory.
  using Moves = std::function<void(std::size_t count, const float* poses, float* configurations)>;

  Practice() = default;
  explicit Practice(Moves make) : moves(std::move(make)) {}

  /// Takes arrays of floats for one move, or of lanes for a move in each lane.
  template <class Pose, class Configuration>
  void operator()(const Pose& pose, Configuration&& configuration) const {
    constexpr std::size_t float_bytes = sizeof(float);
    moves(sizeof(*pose.data()) / float_bytes, reinterpret_cast<const float*>(pose.data()),
          reinterpret_cast<float*>(configuration.data()));
  }

  Moves moves;
};

}  // namespace metahill
