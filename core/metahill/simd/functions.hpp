#pragma once

#include <limits>
#include <numbers>

#include "metahill/simd/wide.hpp"

// Functions of one number, for every width. They are built from the operations of lanes.hpp alone, so they
// give the same bits on every CPU, which those of <cmath> do not. They have no branches, so a lane's result
// never depends on the other lanes. For doubles, see portable.hpp.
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

namespace detail {

/// Adding this to a small float rounds it to a whole number, which is then in the lowest bits of the sum.
constexpr float rounder = 0x1.8p23F;

}  // namespace detail

template <class R>
struct SinCos {
  R sin, cos;
};

/// Within 1e-6 for angles up to a few hundred radians.
template <class R>
[[gnu::always_inline]] inline SinCos<R> sin_cos(R angle) {
  const R shifted = fma(angle, R(1 / pi), R(detail::rounder));
  const R half_turns = shifted - detail::rounder;
  const R r = fma(half_turns, R(-9.67653590e-4F), fma(half_turns, R(-3.140625F), angle));  // pi, in two parts
  const R r2 = r * r;
  const R sin = r * polynomial(r2, 1.F, -1 / 6.F, 1 / 120.F, -1 / 5040.F, 1 / 362880.F, -1 / 39916800.F);
  const R cos = polynomial(r2, 1.F, -1 / 2.F, 1 / 24.F, -1 / 720.F, 1 / 40320.F, -1 / 3700000.F);
  const Bits<R> sign = bits_of(shifted) << 31U;  // an odd number of half turns changes both signs
  return {from_bits(bits_of(sin) ^ sign), from_bits(bits_of(cos) ^ sign)};
}

/// Within 1e-7 for angles up to a few thousand radians, for a few more operations than sin_cos.
template <class R>
[[gnu::always_inline]] inline SinCos<R> accurate_sin_cos(R angle) {
  const R shifted = fma(angle, R(2 / pi), R(detail::rounder));
  const R quarter_turns = shifted - detail::rounder;
  R r = angle;
  for (const float part_of_half_pi : {1.5703125F, 4.83751297e-4F, 7.54978995e-8F})
    r = fma(quarter_turns, R(-part_of_half_pi), r);
  const R r2 = r * r;
  const R sin = fma(r * r2, polynomial(r2, -1 / 6.F, 1 / 120.F, -1 / 5040.F, 1 / 362880.F), r);
  const R cos = polynomial(r2, 1.F, -1 / 2.F, 1 / 24.F, -1 / 720.F, 1 / 40320.F, -1 / 3628800.F);
  // A quarter turn takes (sin, cos) to (cos, -sin), and a half turn changes both signs.
  const Mask<R> odd = signed_value(bits_of(shifted) & 1U) > 0.F;
  const Bits<R> sign = bits_of(shifted) >> 1U << 31U;
  return {from_bits(bits_of(select(odd, cos, sin)) ^ sign),
          from_bits(bits_of(select(odd, -sin, cos)) ^ sign)};
}

/// The sine and cosine of pi t, for t from -1 to 1, within 5e-5. The coefficients are fitted (minimax).
template <class R>
[[gnu::always_inline]] inline SinCos<R> rough_sin_cos_pi(R t) {
  const R t2 = t * t;
  return {t * polynomial(t2, 3.1415279F, -5.1664019F, 2.5427129F, -0.58185935F, 0.06402614F),
          polynomial(t2, 0.99995983F, -4.9327602F, 4.0420895F, -1.2875556F, 0.17830686F)};
}

/// To a relative 2e-7, as 2^n exp(x - n ln 2). Below -86.5 it is 0, which keeps clear of slow subnormal
/// numbers.
template <LaneNumber R>
[[gnu::always_inline]] inline R exp(R x) {
  constexpr float lowest = -86.5F;
  const R clipped = clip(x, R(lowest), R(89.F));
  const R shifted = fma(clipped, R(std::numbers::log2e_v<float>), R(detail::rounder));
  const R n = shifted - detail::rounder;
  const R r = fma(n, R(2.12194440e-4F), fma(n, R(-0.693359375F), clipped));  // ln 2, in two parts
  // 2 exp(r) times 2^(n - 1), because 2^n alone can be too large for a float.
  const R twice = polynomial(r, 2.F, 2.F, 1.F, 1 / 3.F, 1 / 12.F, 1 / 60.F, 1 / 360.F, 1 / 2520.F);
  return select(x < lowest, R(0.F), twice * from_bits((bits_of(shifted) + 126U) << 23U));
}

/// The natural logarithm, to a relative 3e-7. A subnormal number counts as 0.
///     log(2^n m) = n ln 2 + 2 (r + r^3/3 + r^5/5 + ...),  where m is near 1 and r = (m - 1) / (m + 1)
template <class R>
[[gnu::always_inline]] inline R logarithm(R x) {
  using Limits = std::numeric_limits<float>;
  constexpr std::uint32_t root_half = 0x3F3504F3;
  constexpr std::uint32_t one = 0x3F800000;
  const Bits<R> bits = bits_of(x) + (one - root_half);  // so that m is from sqrt(1/2) to sqrt(2)
  const R n = signed_value(bits >> 23U) - 127.F;
  const R m = from_bits((bits & 0x007FFFFFU) + root_half);
  const R r = (m - 1.F) / (m + 1.F);
  const R ordinary =
      fma(n, R(std::numbers::ln2_v<float>), r * polynomial(r * r, 2.F, 2 / 3.F, 2 / 5.F, 2 / 7.F, 2 / 9.F));
  const R too_small = select(x < 0.F, R(Limits::quiet_NaN()), R(-Limits::infinity()));
  return select(x < Limits::min(), too_small, select(x < Limits::infinity(), ordinary, x));
}

/// To a relative 4e-7, as a ratio of polynomials whose coefficients are fitted (minimax).
template <LaneNumber R>
[[gnu::always_inline]] inline R tanh(R x) {
  const R t = clip(x, R(-7.9F), R(7.9F));
  const R t2 = t * t;
  return t * polynomial(t2, 1.F, 0.134528584F, 3.58164292e-3F, 2.20669366e-5F, 1.54896256e-8F) /
         polynomial(t2, 1.F, 0.467861882F, 2.62023373e-2F, 3.42798366e-4F, 8.62371553e-7F);
}

/// log2(x / 2^Shift) within 1.2e-4, for a positive, normal number. A float's bits, read as an integer, grow
/// almost like its logarithm; a polynomial in the mantissa, fitted (minimax), makes up the difference.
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

}  // namespace metahill
