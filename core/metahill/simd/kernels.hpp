#pragma once

#include <algorithm>
#include <array>
#include <numbers>
#include <span>

#include "metahill/simd/wide.hpp"

// Branch-free functions for every width. A lane's result never depends on the other lanes.
namespace metahill {

constexpr float pi = std::numbers::pi_v<float>;

template <class R>
[[gnu::always_inline]] inline R square(R x) {
  return x * x;
}

/// c0 + c1 x + c2 x^2 + ...
template <class R, class... Rest>
[[gnu::always_inline]] inline R polynomial(R x, float c0, Rest... rest) {
  if constexpr (sizeof...(rest) == 0) {
    return c0;
  } else {
    return fma(polynomial(x, rest...), x, R(c0));
  }
}

template <class R>
[[gnu::always_inline]] inline R squared_length(R x, R y) {
  return fma(x, x, y * y);
}

template <class R>
[[gnu::always_inline]] inline R length(R x, R y) {
  return sqrt(squared_length(x, y));
}

template <class R>
struct SinCos {
  R sin, cos;
};

/// Within 1e-6 for angles up to a few hundred radians.
template <class R>
[[gnu::always_inline]] inline SinCos<R> sin_cos(R angle) {
  constexpr float rounder = 0x1.8p23F;  // adding it leaves a whole number, whose parity is the last bit
  const R shifted = fma(angle, R(1 / pi), R(rounder));
  const R half_turns = shifted - rounder;
  const R r = fma(half_turns, R(-9.67653590e-4F), fma(half_turns, R(-3.140625F), angle));
  const R r2 = r * r;
  const R sin = r * polynomial(r2, 1.F, -1 / 6.F, 1 / 120.F, -1 / 5040.F, 1 / 362880.F, -1 / 39916800.F);
  const R cos = polynomial(r2, 1.F, -1 / 2.F, 1 / 24.F, -1 / 720.F, 1 / 40320.F, -1 / 3700000.F);
  const Bits<R> sign = bits_of(shifted) << 31U;
  return {from_bits(bits_of(sin) ^ sign), from_bits(bits_of(cos) ^ sign)};
}

/// Of the angle pi t, for t from -1 to 1, within 5e-5. The coefficients are fitted (minimax).
template <class R>
[[gnu::always_inline]] inline SinCos<R> rough_sin_cos_pi(R t) {
  const R t2 = t * t;
  return {t * polynomial(t2, 3.1415279F, -5.1664019F, 2.5427129F, -0.58185935F, 0.06402614F),
          polynomial(t2, 0.99995983F, -4.9327602F, 4.0420895F, -1.2875556F, 0.17830686F)};
}

/// The natural logarithm of a positive, normal number, to a relative 1e-6.
template <class R>
[[gnu::always_inline]] inline R logarithm(R x) {
  constexpr std::uint32_t root_half = 0x3F3504F3;
  constexpr std::uint32_t one = 0x3F800000;
  const Bits<R> bits = bits_of(x) + (one - root_half);
  const R exponent = from_bits((bits >> 23U) | 0x4B000000U) - (0x1p23F + 127);
  const R mantissa = from_bits((bits & 0x007FFFFFU) + root_half);
  const R r = (mantissa - 1.F) / (mantissa + 1.F);
  return fma(exponent, R(std::numbers::ln2_v<float>), r * polynomial(r * r, 2.F, 2 / 3.F, 2 / 5.F, 2 / 7.F));
}

/// log2(x / 2^Shift) within 1.2e-4, for a positive, normal number. Its bits, read as a whole number, are
/// linear in the logarithm but for a bow within each octave, which the polynomial fits (minimax).
template <int Shift = 0, class R>
[[gnu::always_inline]] inline R rough_log2(R x) {
  const R mantissa = from_bits((bits_of(x) & 0x007FFFFFU) | 0x3F800000U);
  return fma(
      signed_value(bits_of(x)), R(0x1p-23F),
      polynomial(mantissa, -1.5128634F - 127 - Shift, 3.0701119F, -2.1206935F, 0.64514916F, -0.081616694F));
}

/// 1 / (1 + exp(-a)) within 1e-5, as (1 + tanh(a/2)) / 2 by Lambert's continued fraction.
template <class R>
[[gnu::always_inline]] inline R logistic(R a) {
  const R x = clip(a * 0.5F, R(-6.2F), R(6.2F));
  const R x2 = x * x;
  const R odd = x * polynomial(x2, 34459425.F, 4729725.F, 135135.F, 990.F, 1.F);
  const R even = polynomial(x2, 34459425.F, 16216200.F, 945945.F, 13860.F, 45.F);
  return fma(odd / even, R(0.5F), R(0.5F));
}

/// error * logistic'(a), the slope within 1e-4, as error / (2 cosh(a/2))^2. The series' last term is fitted.
template <class R>
[[gnu::always_inline]] inline R through_logistic(R error, R a) {
  return error / square(polynomial(a * a, 2.F, 1 / 4.F, 1 / 192.F, 1 / 20700.F));
}

template <class R>
[[gnu::always_inline]] inline R dot_in_lanes(std::span<const R> a, std::span<const R> b) {
  R sum = 0.F;
  for (std::size_t i = 0; i < a.size(); ++i) sum = fma(a[i], b[i], sum);
  return sum;
}
[[gnu::always_inline]] inline Pack dot(std::span<const Pack> a, std::span<const Pack> b) {
  return dot_in_lanes(a, b);
}
[[gnu::always_inline]] inline Wide dot(std::span<const Wide> a, std::span<const Wide> b) {
  return dot_in_lanes(a, b);
}

/// One run's long vectors fill the lanes instead of its mates. The order of the sum depends on the length
/// alone.
inline float dot(std::span<const float> a, std::span<const float> b) {
  float sum = 0;
  std::size_t i = 0;
  if (a.size() >= lane_count<Pack>) {
    Pack parts = 0.F;
    for (; i + lane_count<Pack> <= a.size(); i += lane_count<Pack>)
      parts = fma(Pack::load(&a[i]), Pack::load(&b[i]), parts);
    sum = sum_of_lanes(parts);
  }
  for (; i < a.size(); ++i) sum = fma(a[i], b[i], sum);
  return sum;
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
