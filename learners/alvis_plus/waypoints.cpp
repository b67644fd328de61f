#include "metahill/learners/alvis_plus/waypoints.hpp"

#include <numeric>

namespace metahill {

Waypoints::Waypoints(const Body& body, const ForwardNetwork& network, std::uint64_t seed)
    : coordinates(body.configuration.size()) {
  Random random(seed);
  std::vector<float> x(coordinates.size());
  for (std::size_t point = 0; point < count; ++point) {
    std::vector<float>& posture = postures.emplace_back();
    // Drawn a little past the limits and clipped, since the edge of the reach lies at the limits.
    for (std::size_t i = 0; i < body.low.size(); ++i) {
      posture.push_back(clip(std::lerp(body.low[i], body.high[i], random.uniform(-0.05F, 1.15F)), body.low[i],
                             body.high[i]));
    }
    network.forward<float>(posture, x);
    for (std::size_t k = 0; k < x.size(); ++k) coordinates[k][point] = x[k];
  }
  for (const int k : body.hands.front()) {
    const float mean = std::accumulate(coordinates[k].begin(), coordinates[k].end(), 0.F) / count;
    for (const float value : coordinates[k]) spread += square(value - mean) / count;
  }
  spread = max(sqrt(spread), 1e-6F);
}

void Waypoints::add_distances(const std::vector<int>& hand, std::span<const float> place,
                              Values& sums) const {
  for (std::size_t k = 0; k < hand.size(); ++k) {
    const Values& values = coordinates[hand[k]];
    const float own = place[k];
    for (std::size_t point = 0; point < count; ++point) sums[point] += square(values[point] - own);
  }
}

void Search::begin(std::span<const float> guess) {
  clearance_.fill(square(0.25F * waypoints_.spread));
  promise_.fill(0);
  if (!guess.empty()) waypoints_.add_distances(hand_, guess, promise_);
  const float scale = 1 / square(0.15F * waypoints_.spread);
  for (float& value : promise_) value = 1 / square(1 + value * scale);
}

void Search::fail_at(std::span<const float> place) {
  Waypoints::Values distances{};
  waypoints_.add_distances(hand_, place, distances);
  for (std::size_t point = 0; point < Waypoints::count; ++point)
    clearance_[point] = min(clearance_[point], distances[point]);
}

std::size_t Search::next(std::span<const float> place, Random& random) {
  Waypoints::Values merit{};
  waypoints_.add_distances(hand_, place, merit);
  for (std::size_t point = 0; point < Waypoints::count; ++point) {
    merit[point] = clearance_[point] * promise_[point] * random.uniform(0.9F, 1) /
                   (sqrt(merit[point]) + 0.3F * waypoints_.spread);
  }
  const std::size_t best = std::ranges::max_element(merit) - merit.begin();
  clearance_[best] /= 4;  // in case the network misplaced it, and it cannot be reached
  return best;
}

}  // namespace metahill
