#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "metahill/simd/functions.hpp"

// Operations on vectors, for every width. The order of each sum depends on the vectors' length alone, so a
// run has the same bits as a float, in a lane, and on every CPU.
namespace metahill {

/// A long sum is made in this many parts, as many as the widest CPU has lanes: term i goes to part i % 16.
/// Then the upper half of the parts is added to the lower, and so on down to one.
constexpr std::size_t parts_of_a_sum = 16;

namespace detail {

/// Adds the upper half of the values to the lower, and so on down to one.
template <std::size_t Count>
[[gnu::always_inline]] inline Pack sum_by_halves(std::array<Pack, Count> values) {
  for (std::size_t half = Count / 2; half > 0; half /= 2) {
    for (std::size_t i = 0; i < half; ++i) values[i] += values[i + half];
  }
  return values[0] + 0.F;  // or padding, which only some widths have, would decide between 0 and -0
}

/// One run's values fill the lanes.
inline float long_dot(std::span<const float> a, std::span<const float> b) {
  constexpr std::size_t width = lane_count<Pack>;
  std::array<Pack, parts_of_a_sum / width> parts{};
  std::size_t i = 0;
  while (i + parts_of_a_sum <= a.size()) {
    for (Pack& part : parts) {
      part = fma(Pack::load(&a[i]), Pack::load(&b[i]), part);
      i += width;
    }
  }
  for (Pack& part : parts) {
    if (i >= a.size()) break;
    const PackMask rest = first_lanes(a.size() - i);
    part = fma(Pack::load(&a[i], rest), Pack::load(&b[i], rest), part);
    i += width;
  }
  return sum_of_lanes(sum_by_halves(parts));
}

/// Reads every `Step`th pack.
template <std::size_t Step>
[[gnu::noinline]] Pack long_dot_of_packs(const Pack* a, const Pack* b, std::size_t size) {
  std::array<Pack, parts_of_a_sum> parts{};
  for (std::size_t first = 0; first < size; first += parts_of_a_sum) {
#pragma GCC unroll 16
    for (std::size_t part = 0; part < parts_of_a_sum; ++part) {
      const std::size_t i = first + part;
      if (i < size) parts[part] = fma(a[i * Step], b[i * Step], parts[part]);
    }
  }
  return sum_by_halves(parts);
}
inline Pack long_dot(std::span<const Pack> a, std::span<const Pack> b) {
  return long_dot_of_packs<1>(a.data(), b.data(), a.size());
}
[[gnu::always_inline]] inline Wide long_dot(std::span<const Wide> a, std::span<const Wide> b) {
  const auto of = [&](std::size_t pack) {
    return long_dot_of_packs<packs_in_wide>(&a[0].lanes[pack], &b[0].lanes[pack], a.size());
  };
  return {of, std::make_index_sequence<packs_in_wide>()};
}

template <class R>
[[gnu::always_inline]] inline R dot(std::span<const R> a, std::span<const R> b) {
  if (a.size() >= parts_of_a_sum) return long_dot(a, b);
  R sum = 0.F;
  for (std::size_t i = 0; i < a.size(); ++i) sum = fma(a[i], b[i], sum);
  return sum;
}

template <class R>
[[gnu::always_inline]] inline R index_of_greatest(std::span<const R> values) {
  R index = 0.F;
  R greatest = -std::numeric_limits<float>::infinity();
  for (std::size_t i = 0; i < values.size(); ++i) {
    index = select(values[i] > greatest, R(static_cast<float>(i)), index);
    greatest = max(values[i], greatest);
  }
  return index;
}

}  // namespace detail

inline float dot(std::span<const float> a, std::span<const float> b) { return detail::dot(a, b); }
[[gnu::always_inline]] inline Pack dot(std::span<const Pack> a, std::span<const Pack> b) {
  return detail::dot(a, b);
}
[[gnu::always_inline]] inline Wide dot(std::span<const Wide> a, std::span<const Wide> b) {
  return detail::dot(a, b);
}

/// The place of the greatest value: the first, of equals. NaN is passed over; with nothing above minus
/// infinity, the answer is 0.
inline std::size_t index_of_greatest(std::span<const float> values) {
  constexpr std::size_t width = lane_count<Pack>;
  constexpr float nothing = -std::numeric_limits<float>::infinity();
  if (values.size() <= 4) {  // sooner one by one than across a pack
    std::size_t index = 0;
    float most = nothing;
    for (std::size_t i = 0; i < values.size(); most = max(values[i++], most))
      index = std::max(index, i * static_cast<std::size_t>(values[i] > most));
    return index;
  }
  const std::size_t last = (values.size() - 1) / width * width;  // where the last pack starts
  const PackMask used = first_lanes(values.size() - last);
  const Pack last_pack = select(used, Pack::load(values.data() + last, used), nothing);
  Pack greatest = max(last_pack, nothing);
  for (std::size_t i = 0; i < last; i += width) greatest = max(Pack::load(&values[i]), greatest);
  greatest = across_lanes(greatest, [](Pack a, Pack b) { return max(a, b); });
  if (!any(greatest > nothing)) return 0;
  // One branch for 64 values, because the CPU cannot predict which pack holds the greatest.
  for (std::size_t first = 0;; first += 64) {
    std::uint64_t equal = 0;
    for (std::size_t i = first; i < std::min(last, first + 64); i += width)
      equal |= std::uint64_t{lane_bits(Pack::load(&values[i]) == greatest)} << i % 64;
    if (last < first + 64) equal |= std::uint64_t{lane_bits(last_pack == greatest)} << last % 64;
    if (equal != 0) return first + std::countr_zero(equal);
  }
}
/// The same for each lane.
[[gnu::always_inline]] inline Pack index_of_greatest(std::span<const Pack> values) {
  return detail::index_of_greatest(values);
}
[[gnu::always_inline]] inline Wide index_of_greatest(std::span<const Wide> values) {
  return detail::index_of_greatest(values);
}

/// w += k x
template <class R>
[[gnu::always_inline]] inline void add_scaled(std::span<std::type_identity_t<R>> w, R k,
                                              std::span<const std::type_identity_t<R>> x) {
  for (std::size_t i = 0; i < w.size(); ++i) w[i] = fma(k, x[i], w[i]);
}

template <class R>
[[gnu::always_inline]] inline R squared_distance(std::span<const R> a, std::span<const R> b) {
  R sum = 0.F;
  for (std::size_t i = 0; i < a.size(); ++i) sum = fma(a[i] - b[i], a[i] - b[i], sum);
  return sum;
}

}  // namespace metahill
