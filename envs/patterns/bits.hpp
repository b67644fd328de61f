#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "metahill/api/random.hpp"

// Patterns of +-1, as the worlds of memory use them.
namespace metahill {

/// The least overlap at which a pattern counts as recalled.
constexpr double recalled_from = 0.95;

inline void randomise(std::span<float> pattern, Random& random) {
  random.fill_uniform(pattern, -1, 1);
  for (float& bit : pattern) bit = std::copysign(1.F, bit);
}

inline std::vector<float> signs_of(std::vector<float> values) {
  for (float& value : values) value = indicator(value > 0) - indicator(value < 0);
  return values;
}

/// From -1 to 1. A sign of 0 counts as half wrong.
inline double overlap(std::span<const float> signs, std::span<const float> pattern) {
  return dot(signs, pattern) / static_cast<double>(pattern.size());
}

/// Flips a fixed share of a pattern's bits, other ones each time.
class Damage {
 public:
  Damage(std::size_t bits, float share)
      : flipped_(std::lround(share * static_cast<float>(bits))), order_(bits) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  std::vector<float> to(std::vector<float> pattern, Random& random) {
    random.shuffle(order_);
    for (const std::size_t bit : std::span(order_).first(flipped_)) pattern[bit] *= -1;
    return pattern;
  }

 private:
  std::size_t flipped_;
  std::vector<std::size_t> order_;
};

}  // namespace metahill
