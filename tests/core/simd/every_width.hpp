#pragma once

#include <limits>

#include <gtest/gtest.h>

#include "metahill/simd/wide.hpp"

namespace metahill::testing {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// Tells 0 from -0, but no NaN from another.
inline std::uint32_t exactly(float x) { return bits_of(std::isnan(x) ? nan : x); }

/// x in one lane, among NaN or huge values.
template <class R>
R among_others(float x, int lane) {
  R mixed = lane % 2 == 0 ? nan : 1e30F;
  set_lane(mixed, lane, x);
  return mixed;
}

/// Whether a lane of a Pack and of a Wide gets the bits that a float gets.
template <class Kernel, class... Floats>
bool same_in_every_width(int turn, Kernel kernel, Floats... x) {
  const auto in = [&]<class R>(std::type_identity<R> /*width*/) {
    const int lane = turn % lane_count<R>;
    return exactly(in_lane(kernel(among_others<R>(x, lane)...), lane));
  };
  const std::uint32_t expected = exactly(kernel(x...));
  return in(std::type_identity<Pack>()) == expected && in(std::type_identity<Wide>()) == expected;
}

}  // namespace metahill::testing
