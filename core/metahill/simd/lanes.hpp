#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include <xsimd/xsimd.hpp>

#include "metahill/simd/cpu_level.hpp"

// A rule is written once for a number type R: `float` holds one run, `Pack` one run in each SIMD lane. This
// header gives both the same operations (wide.hpp adds a third type), and is the only one that knows the
// instruction set. Each operation gives a lane the bits that it gives a float, on every CPU, also for -0 and
// for NaN (but for a NaN's sign).
namespace metahill {

#if METAHILL_LANES == 4 && defined(__AVX__)
using Instructions = xsimd::sse4_2;
#else
using Instructions = xsimd::default_arch;
#endif

/// A truth value for each lane. It is not a bool: branch on any(mask), and choose with select().
struct PackMask {
  using Register = xsimd::batch_bool<float, Instructions>;
  Register lanes;

  PackMask() : lanes(false) {}
  explicit PackMask(bool all) : lanes(all) {}
  explicit PackMask(Register value) : lanes(value) {}

  friend PackMask operator&&(PackMask a, PackMask b) { return PackMask(a.lanes & b.lanes); }
  friend PackMask operator||(PackMask a, PackMask b) { return PackMask(a.lanes | b.lanes); }
  friend PackMask operator!(PackMask a) { return PackMask(~a.lanes); }
};

/// A float for each lane.
struct Pack {
  using Register = xsimd::batch<float, Instructions>;
  Register lanes;

  Pack() = default;
  Pack(float all) : lanes(all) {}
  explicit Pack(Register value) : lanes(value) {}
  static Pack load(const float* values) { return Pack(Register::load_unaligned(values)); }
  /// The other lanes are 0, and their memory is not read.
  static Pack load(const float* values, PackMask where);
  void store(float* values) const { lanes.store_unaligned(values); }

  friend Pack operator-(Pack a) { return Pack(Register(-a.lanes.data)); }  // xsimd 8 can lose the sign of 0
  friend Pack operator+(Pack a, Pack b) { return Pack(a.lanes + b.lanes); }
  friend Pack operator-(Pack a, Pack b) { return Pack(a.lanes - b.lanes); }
  friend Pack operator*(Pack a, Pack b) { return Pack(a.lanes * b.lanes); }
  friend Pack operator/(Pack a, Pack b) {
#if defined(__aarch64__)
    return Pack(Register(vdivq_f32(a.lanes, b.lanes)));  // xsimd 8 only estimates it
#else
    return Pack(a.lanes / b.lanes);
#endif
  }
  Pack& operator+=(Pack other) { return *this = *this + other; }
  Pack& operator-=(Pack other) { return *this = *this - other; }
  Pack& operator*=(Pack other) { return *this = *this * other; }
  Pack& operator/=(Pack other) { return *this = *this / other; }

  friend PackMask operator<(Pack a, Pack b) { return PackMask(a.lanes < b.lanes); }
  friend PackMask operator<=(Pack a, Pack b) { return PackMask(a.lanes <= b.lanes); }
  friend PackMask operator>(Pack a, Pack b) { return b < a; }
  friend PackMask operator>=(Pack a, Pack b) { return b <= a; }
  friend PackMask operator==(Pack a, Pack b) { return PackMask(a.lanes == b.lanes); }
  friend PackMask operator!=(Pack a, Pack b) { return !(a == b); }
};

using PackBits [[gnu::vector_size(sizeof(Pack))]] = std::uint32_t;

template <class R>
constexpr int lane_count = sizeof(R) / sizeof(std::uint32_t);
/// The mask and the integer type that go with a number type.
template <class R>
struct LaneTypes {
  using Mask = std::conditional_t<std::is_same_v<R, float>, bool, PackMask>;
  using Bits = std::conditional_t<std::is_same_v<R, float>, std::uint32_t, PackBits>;
};
template <class R>
using Mask = typename LaneTypes<R>::Mask;
/// An unsigned 32-bit integer for each lane.
template <class R>
using Bits = typename LaneTypes<R>::Bits;

inline float select(bool where, float yes, float no) { return where ? yes : no; }
inline Pack select(PackMask where, Pack yes, Pack no) {
  return Pack(xsimd::select(where.lanes, yes.lanes, no.lanes));
}

/// 1 where the mask holds, else 0. It is made of bits, as a branch on a noisy unit would be mispredicted.
inline float indicator(bool where) {
  return std::bit_cast<float>(-static_cast<std::uint32_t>(where) & std::bit_cast<std::uint32_t>(1.F));
}
inline Pack indicator(PackMask where) {
#if METAHILL_LANES == 8
  return Pack(Pack::Register(_mm256_and_ps(where.lanes, _mm256_set1_ps(1))));
#else
  return select(where, 1.F, 0.F);
#endif
}

#if defined(METAHILL_ANY_LEVEL) && !METAHILL_HAS_FMA
// This code is compiled for the lowest level of a package, but must round as the loaded level does.
namespace detail {

inline const bool library_fuses = loaded_level().has_fma;

}  // namespace detail

inline float fma(float a, float b, float c) {
  if (!detail::library_fuses) return a * b + c;
  asm volatile("vfmadd231ss %2, %1, %0" : "+x"(c) : "x"(a), "x"(b));
  return c;
}
inline Pack fma(Pack a, Pack b, Pack c) {
  if (!detail::library_fuses) return a * b + c;
  asm volatile("vfmadd231ps %2, %1, %0" : "+x"(c.lanes.data) : "x"(a.lanes.data), "x"(b.lanes.data));
  return c;
}
#else
/// a * b + c, in one rounding where the CPU can. The build stops the compiler from fusing any other product.
inline float fma(float a, float b, float c) { return METAHILL_HAS_FMA ? std::fma(a, b, c) : a * b + c; }
inline Pack fma(Pack a, Pack b, Pack c) {
#if METAHILL_LANES == 16
  return Pack(Pack::Register(_mm512_fmadd_ps(a.lanes, b.lanes, c.lanes)));  // xsimd 8 does not fuse this one
#elif METAHILL_LANES == 4 && defined(__FMA__)
  return Pack(Pack::Register(_mm_fmadd_ps(a.lanes, b.lanes, c.lanes)));
#else
  return Pack(xsimd::fma(a.lanes, b.lanes, c.lanes));
#endif
}
#endif

// `min` and `max` give b if the two are equal, or if either is NaN. Arm's own instructions do not, and later
// versions of xsimd swap the operands.
inline float min(float a, float b) { return a < b ? a : b; }
inline float max(float a, float b) { return a > b ? a : b; }
#if defined(__aarch64__) || XSIMD_VERSION_MAJOR > 8
inline Pack min(Pack a, Pack b) { return select(a < b, a, b); }
inline Pack max(Pack a, Pack b) { return select(a > b, a, b); }
#else
inline Pack min(Pack a, Pack b) { return Pack(xsimd::min(a.lanes, b.lanes)); }
inline Pack max(Pack a, Pack b) { return Pack(xsimd::max(a.lanes, b.lanes)); }
#endif
/// NaN stays NaN.
inline float clip(float x, float low, float high) { return min(high, max(low, x)); }
inline Pack clip(Pack x, Pack low, Pack high) { return min(high, max(low, x)); }
inline float abs(float x) { return std::fabs(x); }
inline Pack abs(Pack x) { return Pack(xsimd::abs(x.lanes)); }
inline float sqrt(float x) { return std::sqrt(x); }
inline Pack sqrt(Pack x) {
#if defined(__aarch64__)
  return Pack(Pack::Register(vsqrtq_f32(x.lanes)));  // xsimd 8 only estimates it
#else
  return Pack(xsimd::sqrt(x.lanes));
#endif
}
inline float floor(float x) { return std::floor(x); }
/// The nearest whole number; halves go to the even one.
inline float nearest(float x) { return std::nearbyint(x); }
#if defined(__aarch64__)  // xsimd 8 loses the sign of 0
inline Pack floor(Pack x) { return Pack(Pack::Register(vrndmq_f32(x.lanes))); }
inline Pack nearest(Pack x) { return Pack(Pack::Register(vrndnq_f32(x.lanes))); }
#else
inline Pack floor(Pack x) { return Pack(xsimd::floor(x.lanes)); }
inline Pack nearest(Pack x) { return Pack(xsimd::nearbyint(x.lanes)); }
#endif

/// A whole number from 0 to 2^31 - 1, as an integer. CPUs differ on any other value.
inline std::uint32_t whole(float x) { return static_cast<std::uint32_t>(x); }
inline PackBits whole(Pack x) { return std::bit_cast<PackBits>(xsimd::to_int(x.lanes)); }
/// The bits' value as a signed integer.
inline float signed_value(std::uint32_t bits) { return static_cast<float>(static_cast<std::int32_t>(bits)); }
inline Pack signed_value(PackBits bits) {
  return Pack(xsimd::to_float(std::bit_cast<xsimd::batch<std::int32_t, Instructions>>(bits)));
}
inline std::uint32_t bits_of(float x) { return std::bit_cast<std::uint32_t>(x); }
inline PackBits bits_of(Pack x) { return std::bit_cast<PackBits>(x); }
inline float from_bits(std::uint32_t bits) { return std::bit_cast<float>(bits); }
inline Pack from_bits(PackBits bits) { return std::bit_cast<Pack>(bits); }

namespace detail {

using EachLane = std::make_index_sequence<lane_count<Pack>>;

/// Swaps each lane with the one that is `Apart` from it.
template <int Apart, std::size_t... Lane>
[[gnu::always_inline]] inline Pack swapped(PackBits bits, std::index_sequence<Lane...> /*lanes*/) {
  return from_bits(__builtin_shufflevector(bits, bits, (Lane ^ Apart)...));
}
template <std::size_t... Lane>
PackBits numbers(std::index_sequence<Lane...> /*lanes*/) {
  return PackBits{Lane...};
}

}  // namespace detail

/// Combines the upper half of the lanes with the lower, and so on down to one, and gives each lane the
/// result. A sum of floats made so depends on the number of lanes; `dot` does not.
template <int Apart = lane_count<Pack> / 2, class Combine>
[[gnu::always_inline]] inline Pack across_lanes(Pack x, Combine combine) {
  const Pack partners = detail::swapped<Apart>(bits_of(x), detail::EachLane());
  if constexpr (Apart == 1) {
    return combine(x, partners);
  } else {
    return across_lanes<Apart / 2>(combine(x, partners), combine);
  }
}
inline float sum_of_lanes(Pack x) {
  return from_bits(bits_of(across_lanes(x, [](Pack a, Pack b) { return a + b; }))[0]);
}
/// 0, 1, 2, ...
inline Pack lane_numbers() { return signed_value(detail::numbers(detail::EachLane())); }

/// Holds in the first `count` lanes.
inline PackMask first_lanes(std::size_t count) { return lane_numbers() < static_cast<float>(count); }

/// The same memory as plain floats: lane i of value k is at k * lane_count<R> + i.
template <class R>
float* floats(R* values) {
  return reinterpret_cast<float*>(values);
}
template <class R>
const float* floats(const R* values) {
  return reinterpret_cast<const float*>(values);
}
template <class R>
float in_lane(const R& value, int lane) {
  return floats(&value)[lane];
}
template <class B>
std::uint32_t word_in_lane(const B& bits, int lane) {
  return reinterpret_cast<const std::uint32_t*>(&bits)[lane];
}
template <class R>
void set_lane(R& value, int lane, float to) {
  floats(&value)[lane] = to;
}

/// Bit i is set where lane i holds.
inline std::uint32_t lane_bits(bool where) { return where ? 1 : 0; }
inline std::uint32_t lane_bits(PackMask where) {
#if METAHILL_LANES == 16
  return where.lanes.data;
#elif METAHILL_LANES == 8
  return _mm256_movemask_ps(where.lanes);
#elif defined(__SSE2__)
  return _mm_movemask_ps(where.lanes);
#else
  return vaddvq_u32(vandq_u32(where.lanes, uint32x4_t{1, 2, 4, 8}));
#endif
}
inline bool any(bool where) { return where; }
inline bool any(PackMask where) { return lane_bits(where) != 0; }

/// The mask that holds in one lane alone.
template <class R>
Mask<R> only_lane(int lane) {
  R flags = 0.F;
  set_lane(flags, lane, 1);
  return flags > 0.F;
}

template <class M, class Visit>
void for_each_lane(const M& where, Visit&& visit) {
  for (auto bits = lane_bits(where); bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

/// table[index], for a table of 1 to 2^24 values. An index outside it, as in a lane that holds no run, reads
/// the nearer end.
inline float gather(std::span<const float> table, float index) {
  return table[whole(min(max(index, 0.F), static_cast<float>(table.size() - 1)))];
}
inline Pack gather(std::span<const float> table, Pack index) {
  const PackBits at = whole(min(max(index, 0.F), static_cast<float>(table.size() - 1)));
  PackBits values{};
  for (int lane = 0; lane < lane_count<Pack>; ++lane) values[lane] = bits_of(table[at[lane]]);
  return from_bits(values);
}

inline Pack Pack::load(const float* values, PackMask where) {
#if METAHILL_LANES == 16
  return Pack(Register(_mm512_maskz_loadu_ps(where.lanes.data, values)));
#elif METAHILL_LANES == 8
  return Pack(Register(_mm256_maskload_ps(values, _mm256_castps_si256(where.lanes))));
#else
  const std::uint32_t bits = lane_bits(where);
  const auto value = [&](unsigned lane) { return (bits >> lane & 1U) != 0 ? values[lane] : 0.F; };
  return from_bits(PackBits{bits_of(value(0)), bits_of(value(1)), bits_of(value(2)), bits_of(value(3))});
#endif
}

}  // namespace metahill
