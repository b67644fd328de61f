#include "learners/alvis_plus/waypoints.hpp"

#include <numeric>

namespace metahill {

Waypoints::Waypoints(const Body& body, const ForwardNetwork& network, std::uint64_t seed)
    : coordinates(body.configuration.size()) {
  constexpr std::size_t tries_for_the_rim = 64;
  Random random(seed);
  std::vector<float> posture(body.low.size());
  std::vector<float> x(coordinates.size());
  std::vector<float> place(body.hands.front().size());
  postures.resize(posture.size());
  for (std::size_t point = 0; point < count; ++point) {
    // Random postures seldom stretch far, so the last quarter are each the loneliest of many.
    float loneliest = -1;
    for (std::size_t attempt = 0; attempt < (point < count * 3 / 4 ? 1 : tries_for_the_rim); ++attempt) {
      for (std::size_t i = 0; i < posture.size(); ++i) posture[i] = random.uniform(body.low[i], body.high[i]);
      network.forward<float>(posture, x);
      std::ranges::transform(body.hands.front(), place.begin(), [&](int k) { return x[k]; });
      Values distances{};
      add_distances(body.hands.front(), place, distances);
      for (std::size_t other = 0; other < count; ++other)
        distances[other] = other < point ? -distances[other] : -1e30F;
      const float loneliness = -distances[index_of_greatest(distances)];
      if (loneliness <= loneliest) continue;
      loneliest = loneliness;
      for (std::size_t i = 0; i < posture.size(); ++i) postures[i][point] = posture[i];
      for (std::size_t k = 0; k < x.size(); ++k) coordinates[k][point] = x[k];
    }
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

void Search::begin(std::span<const float> guess, float doubt) {
  clearance_.fill(square(0.25F * waypoints_.spread));
  promise_.fill(0);
  if (!guess.empty()) waypoints_.add_distances(hand_, guess, promise_);
  const float scale = 1 / square(doubt * waypoints_.spread);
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
  const float nearby = 0.3F * waypoints_.spread;
  const std::uint32_t salt = random.bits();
  for (std::uint32_t point = 0; point < Waypoints::count; ++point) {
    const float luck =
        1 - 0x1p-27F * static_cast<float>(static_cast<int>((point ^ salt) * 0x9E3779B9U >> 8U));  // 7/8 to 1
    merit[point] = clearance_[point] * promise_[point] * luck / (sqrt(merit[point]) + nearby);
  }
  const std::size_t best = index_of_greatest(merit);
  clearance_[best] /= 4;  // in case the network misplaced it, and it cannot be reached
  return best;
}

}  // namespace metahill
