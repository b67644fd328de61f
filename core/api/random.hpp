#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <utility>

#include "metahill/api/kernels.hpp"

namespace metahill {

/// Mixes whole numbers into one seed (SplitMix64), so that neighbouring seeds give unrelated streams.
constexpr std::uint64_t mix(std::initializer_list<std::uint64_t> parts) {
  std::uint64_t z = 0;
  for (const std::uint64_t part : parts) {
    z += part + 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30U)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27U)) * 0x94D049BB133111EB;
    z ^= z >> 31U;
  }
  return z;
}

/// A xoshiro128+ stream for each lane. A draw that only some runs make must take their mask: an unmasked one
/// under `if (any(mask))` would advance the other runs' streams as well.
template <class R>
class BasicRandom {
 public:
  using State = std::array<std::uint32_t, 4>;

  explicit BasicRandom(std::uint64_t seed = 0) {
    for (int lane = 0; lane < lane_count<R>; ++lane) reseed(lane, seed + lane);
  }

  void reseed(int lane, std::uint64_t seed) {
    const std::array halves{mix({seed, 1}), mix({seed, 2})};
    set_state(lane, std::bit_cast<State>(halves));
  }
  [[nodiscard]] State state(int lane) const {
    return {words(0)[lane], words(1)[lane], words(2)[lane], words(3)[lane]};
  }
  void set_state(int lane, const State& to) {
    for (int i = 0; i < 4; ++i) reinterpret_cast<std::uint32_t*>(&s_[i])[lane] = to[i];
  }

  Bits<R> bits() {
    const Bits<R> result = s_[0] + s_[3];
    const Bits<R> shifted = s_[1] << 9U;
    s_[2] ^= s_[0];
    s_[3] ^= s_[1];
    s_[1] ^= s_[2];
    s_[0] ^= s_[3];
    s_[2] ^= shifted;
    s_[3] = (s_[3] << 11U) | (s_[3] >> 21U);
    return result;
  }

  /// Uniform in [0, 1).
  R uniform() { return std::bit_cast<R>((bits() >> 9U) | 0x3F800000U) - 1.F; }
  R uniform(Mask<R> where) {
    const std::array<Bits<R>, 4> before = s_;
    const R value = uniform();
    for (int i = 0; i < 4; ++i) {
      s_[i] = std::bit_cast<Bits<R>>(select(where, std::bit_cast<R>(s_[i]), std::bit_cast<R>(before[i])));
    }
    return value;
  }

  R uniform(float low, float high) { return fma(uniform(), R(high - low), R(low)); }
  R uniform(float low, float high, Mask<R> where) { return fma(uniform(where), R(high - low), R(low)); }

  void fill_uniform(std::span<R> values, float low, float high) {
    BasicRandom held = *this;  // a copy can stay in registers
    for (R& value : values) value = held.uniform(low, high);
    *this = held;
  }

  /// A whole number from 0 to count - 1. It has 23 random bits; index() has 32.
  R below(int count) { return floor(uniform() * static_cast<float>(count)); }
  R below(int count, Mask<R> where) { return floor(uniform(where) * static_cast<float>(count)); }

  /// Two independent standard normal values (Box and Muller).
  std::array<R, 2> normal_pair() {
    const R radius = sqrt(-2.F * logarithm(1.F - uniform()));
    const SinCos<R> direction = sin_cos(uniform(-pi, pi));
    return {radius * direction.cos, radius * direction.sin};
  }
  R normal() { return normal_pair()[0]; }

  std::size_t index(std::size_t count) requires std::is_same_v<R, float> {
    return (std::uint64_t{bits()} * count) >> 32U;
  }

  template <class Items>
  void shuffle(Items&& items) requires std::is_same_v<R, float> {
    for (std::size_t i = std::size(items); i > 1; --i) std::swap(items[i - 1], items[index(i)]);
  }

 private:
  [[nodiscard]] const std::uint32_t* words(int i) const {
    return reinterpret_cast<const std::uint32_t*>(&s_[i]);
  }

  std::array<Bits<R>, 4> s_{};
};

using Random = BasicRandom<float>;

}  // namespace metahill
