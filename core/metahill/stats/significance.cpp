#include "metahill/stats/significance.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "metahill/api/random.hpp"

namespace metahill {
namespace {

/// Every signed sum, in order.
std::vector<double> signed_sums(std::span<const double> sizes) {
  std::vector<double> sums{0};
  for (const double size : sizes) {
    const std::ptrdiff_t half = std::ssize(sums);
    sums.resize(2 * half);
    std::transform(sums.begin(), sums.begin() + half, sums.begin() + half,
                   [&](double sum) { return sum + size; });
    std::for_each(sums.begin(), sums.begin() + half, [&](double& sum) { sum -= size; });
    std::inplace_merge(sums.begin(), sums.begin() + half, sums.end());
  }
  return sums;
}

double exact_tail(std::span<const double> sizes, double observed) {
  const std::vector<double> left = signed_sums(sizes.first(sizes.size() / 2));
  const std::vector<double> right = signed_sums(sizes.subspan(sizes.size() / 2));
  double count = 0;
  for (const double sum : left)
    count += static_cast<double>(right.end() - std::ranges::lower_bound(right, observed - sum));
  return std::ldexp(count, -static_cast<int>(sizes.size()));
}

/// The least of E exp(s (sum - observed)) over s, by Newton's method. Every s gives a true bound.
double chernoff_tail(std::span<const double> sizes, double observed) {
  double s = 0;
  double least = 0;
  for (int round = 0; round < 12 && least > -700; ++round) {
    double log_bound = -s * observed;
    double slope = -observed;
    double curvature = 1e-12;
    for (const double size : sizes) {
      const double e = std::exp(-2 * s * size);
      const double tanh = (1 - e) / (1 + e);
      log_bound += s * size + std::log((1 + e) / 2);
      slope += size * tanh;
      curvature += size * size * (1 - tanh * tanh);
    }
    least = std::min(least, log_bound);
    if (slope * slope < 1e-3 * curvature) break;
    s -= slope / curvature;
  }
  return std::exp(std::max(least, -700.0));
}

double sampled_p(std::span<const double> sizes, double observed) {
  constexpr int draws = 8192;
  const std::vector<float> values(sizes.begin(), sizes.end());
  BasicRandom<Pack> random(sizes.size());
  int as_far = 0;
  for (int draw = 0; draw < draws; draw += lane_count<Pack>) {
    Pack sum = 0.F;
    PackBits signs{};
    for (std::size_t i = 0; i < values.size(); ++i) {
      signs = i % 24 == 0 ? random.bits() : signs << 1U;  // the lowest bits are weak
      sum += from_bits(bits_of(Pack(values[i])) ^ (signs & 0x80000000U));
    }
    as_far += std::popcount(lane_bits(abs(sum) >= static_cast<float>(observed - 1e-4)));
  }
  return (as_far + 1.0) / (draws + 1.0);
}

}  // namespace

double sign_flip_p(std::span<const double> differences) {
  const double norm =
      std::sqrt(std::inner_product(differences.begin(), differences.end(), differences.begin(), 0.0));
  if (norm == 0) return 1;
  std::vector<double> sizes;
  for (const double difference : differences) {
    if (difference != 0) sizes.push_back(std::abs(difference) / norm);
  }
  // Rounding must not make the observed signs themselves fall short.
  const double observed =
      std::abs(std::accumulate(differences.begin(), differences.end(), 0.0)) / norm - 1e-9;
  if (observed <= 0) return 1;
  if (sizes.size() <= 20) return std::min(1.0, 2 * exact_tail(sizes, observed));
  const double bound = 2 * chernoff_tail(sizes, observed);
  return bound < 1e-4 ? bound : std::min(bound, sampled_p(sizes, observed));
}

std::vector<double> holm(std::span<const double> p_values, std::size_t family) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  std::size_t left = std::max(family, p_values.size());
  for (const std::size_t i : order) {
    highest = std::max(highest, static_cast<double>(left--) * p_values[i]);
    adjusted[i] = std::min(1.0, highest);
  }
  return adjusted;
}

double probability_above(std::span<const double> a, std::vector<double> b) {
  std::ranges::sort(b);
  double wins = 0;
  for (const double value : a) {
    const auto [first_tie, after_ties] = std::equal_range(b.begin(), b.end(), value);
    wins += static_cast<double>(first_tie - b.begin()) + 0.5 * static_cast<double>(after_ties - first_tie);
  }
  return wins / static_cast<double>(a.size() * b.size());
}

}  // namespace metahill
