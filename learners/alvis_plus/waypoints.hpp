#pragma once

#include "learners/common/forward_network.hpp"
#include "metahill/api/channels.hpp"
#include "metahill/api/random.hpp"

namespace metahill {

/// Random postures, and where the network says that they put the body. Runs share them.
struct Waypoints {
  static constexpr std::size_t count = 1024;
  using Values = std::array<float, count>;

  Waypoints(const Body& body, const ForwardNetwork& network, std::uint64_t seed);

  /// Adds each waypoint's squared distance from a hand's place.
  void add_distances(const std::vector<int>& hand, std::span<const float> place, Values& sums) const;

  std::vector<Values> postures;     ///< for each axis of the pose
  std::vector<Values> coordinates;  ///< for each of the configuration's
  float spread = 0;                 ///< the first hand's RMS distance from its mean place: the unit of length
};

/// One hand's search. It remembers every failure, as each waypoint's distance from the nearest one.
class Search {
 public:
  Search(const Waypoints& waypoints, const std::vector<int>& hand) : waypoints_(waypoints), hand_(hand) {}

  /// With a `guess`, waypoints within about `doubt` spreads of it come first.
  void begin(std::span<const float> guess, float doubt);
  void fail_at(std::span<const float> place);
  /// The waypoint with the most untried room for the way there.
  [[nodiscard]] std::size_t next(std::span<const float> place, Random& random);
  /// Whether it has already failed at that waypoint, so that only the gaps between waypoints are left.
  [[nodiscard]] bool tried(std::size_t point) const {
    return clearance_[point] < square(0.03F * waypoints_.spread);
  }

 private:
  const Waypoints& waypoints_;
  const std::vector<int>& hand_;
  Waypoints::Values clearance_{};  ///< squared
  Waypoints::Values promise_{};
};

}  // namespace metahill
