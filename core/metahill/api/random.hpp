#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <utility>

#include "metahill/simd/kernels.hpp"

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

/// Blackman and Vigna's xoshiro128+, in each lane of a float or a Pack.
template <class R>
struct Xoshiro {
  std::array<Bits<R>, 4> s{};

  [[gnu::always_inline]] Bits<R> next() {
    const Bits<R> result = s[0] + s[3];
    const Bits<R> shifted = s[1] << 9U;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = (s[3] << 11U) | (s[3] >> 21U);
    return result;
  }
  [[gnu::always_inline]] Bits<R> next(Mask<R> where) {
    Xoshiro after{{s[0], s[1], s[2], s[3]}};
    const Bits<R> result = after.next();
    for (int i = 0; i < 4; ++i) s[i] = bits_of(select(where, from_bits(after.s[i]), from_bits(s[i])));
    return result;
  }

  [[nodiscard]] std::uint32_t word(int i, int lane) const { return word_in_lane(s[i], lane); }
  void set_word(int i, int lane, std::uint32_t to) { reinterpret_cast<std::uint32_t*>(&s[i])[lane] = to; }
};

/// Pack by pack, as all of its state would not fit in registers.
template <>
struct Xoshiro<Wide> {
  std::array<Xoshiro<Pack>, packs_in_wide> packs;

  template <class... Where>
  [[gnu::always_inline]] WideBits next(const Where&... where) {
    const auto of = [&](std::size_t i) __attribute__((always_inline)) {
      return packs[i].next(where.lanes[i]...);
    };
    return WideBits(of, std::make_index_sequence<packs_in_wide>());
  }

  [[nodiscard]] std::uint32_t word(int i, int lane) const {
    return packs[lane / lane_count<Pack>].word(i, lane % lane_count<Pack>);
  }
  void set_word(int i, int lane, std::uint32_t to) {
    packs[lane / lane_count<Pack>].set_word(i, lane % lane_count<Pack>, to);
  }
};

/// A stream for each lane. A draw that only some runs make must take their mask: an unmasked one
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
    return {stream_.word(0, lane), stream_.word(1, lane), stream_.word(2, lane), stream_.word(3, lane)};
  }
  void set_state(int lane, const State& to) {
    for (int i = 0; i < 4; ++i) stream_.set_word(i, lane, to[i]);
  }

  [[gnu::always_inline]] Bits<R> bits() { return stream_.next(); }

  /// Uniform in [0, 1).
  [[gnu::always_inline]] R uniform() { return fraction(stream_.next()); }
  [[gnu::always_inline]] R uniform(Mask<R> where) { return fraction(stream_.next(where)); }

  [[gnu::always_inline]] R uniform(float low, float high) { return fma(uniform(), R(high - low), R(low)); }
  [[gnu::always_inline]] R uniform(float low, float high, Mask<R> where) {
    return fma(uniform(where), R(high - low), R(low));
  }

  void fill_uniform(std::span<R> values, float low, float high) {
    if constexpr (std::is_same_v<R, Wide>) {
      for (R& value : values) value = uniform(low, high);
    } else {
      BasicRandom held = *this;  // a copy can stay in registers
      for (R& value : values) value = held.uniform(low, high);
      *this = held;
    }
  }

  /// A whole number from 0 to count - 1. It has 23 random bits; index() has 32.
  [[gnu::always_inline]] R below(int count) { return floor(uniform() * static_cast<float>(count)); }
  [[gnu::always_inline]] R below(int count, Mask<R> where) {
    return floor(uniform(where) * static_cast<float>(count));
  }

  /// Two independent normal values of mean 0 (Box and Muller), from one draw: 20 bits for the radius, which
  /// reaches 5.4 deviations, and 12 for the direction.
  [[gnu::always_inline]] std::array<R, 2> normal_pair(float deviation = 1) {
    if constexpr (std::is_same_v<R, Wide>) return box_muller_apart(deviation);
    return box_muller(deviation);
  }
  R normal() { return normal_pair()[0]; }

  std::size_t index(std::size_t count) requires std::is_same_v<R, float> {
    return (std::uint64_t{bits()} * count) >> 32U;
  }

  template <class Items>
  void shuffle(Items&& items) requires std::is_same_v<R, float> {
    BasicRandom held = *this;
    for (std::size_t i = std::size(items); i > 1; --i) std::swap(items[i - 1], items[held.index(i)]);
    *this = held;
  }

 private:
  [[gnu::always_inline]] static R fraction(Bits<R> word) {
    return from_bits((word >> 9U) | 0x3F800000U) - 1.F;
  }

  [[gnu::always_inline]] std::array<R, 2> box_muller(float deviation) {
    constexpr float root_two_ln_two = 1.17741F;
    const Bits<R> word = bits();
    const R radius = root_two_ln_two * deviation * sqrt(abs(rough_log2<21>(signed_value(word >> 11U | 1U))));
    const SinCos<R> direction = rough_sin_cos_pi(fma(signed_value(word << 20U), R(0x1p-31F), R(0x1p-12F)));
    return {radius * direction.cos, radius * direction.sin};
  }
  /// A Wide needs all the registers for it.
  [[gnu::noinline]] std::array<R, 2> box_muller_apart(float deviation) { return box_muller(deviation); }

  Xoshiro<R> stream_;
};

using Random = BasicRandom<float>;

}  // namespace metahill
