#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "metahill/simd/lanes.hpp"

// The third number type, `Wide`: several packs that are computed together. Where a step is only a few dozen
// operations, a Pack spends most of its time on calls, on loop counters and on waiting for the previous
// result. A Wide pays for the first two once, and works on one pack while another waits. Each lane gets the
// bits that it would in a Pack.
namespace metahill {

constexpr std::size_t packs_in_wide = 4;

template <class T>
struct PackGroup;

/// Applies an operation on packs to each pack of the arguments.
template <class Operation, class... Ts>
[[gnu::always_inline]] inline auto each_pack(Operation operation, const PackGroup<Ts>&... arguments) {
  const auto of = [&](std::size_t i) __attribute__((always_inline)) {
    return operation(arguments.lanes[i]...);
  };
  return PackGroup<decltype(of(0))>(of, std::make_index_sequence<packs_in_wide>());
}

/// Packs of floats, of masks or of bits, with the operators that one of them has.
template <class T>
struct PackGroup {
  using Element = std::conditional_t<std::is_same_v<T, Pack>, float,
                                     std::conditional_t<std::is_same_v<T, PackMask>, bool, std::uint32_t>>;
  /// Mutable, because g++ otherwise keeps a const PackGroup in memory rather than in registers.
  mutable std::array<T, packs_in_wide> lanes;

  PackGroup() = default;
  template <class Of, std::size_t... I>
  [[gnu::always_inline]] PackGroup(Of of, std::index_sequence<I...> /*packs*/) : lanes{of(I)...} {}
  [[gnu::always_inline]] explicit(std::is_same_v<T, PackMask>) PackGroup(Element all)
      : PackGroup([all](std::size_t) { return spread(all); }, std::make_index_sequence<packs_in_wide>()) {}

  // Copied pack by pack. The default copy of g++ stores small pieces, and loading a pack from those stalls.
  [[gnu::always_inline]] PackGroup(const PackGroup& other)
      : PackGroup([&](std::size_t i) { return other.lanes[i]; }, std::make_index_sequence<packs_in_wide>()) {}
  [[gnu::always_inline]] PackGroup& operator=(
      const PackGroup& other) {  // NOLINT(*-unhandled-self-assignment)
#pragma GCC unroll 4
    for (std::size_t i = 0; i < packs_in_wide; ++i) lanes[i] = other.lanes[i];
    return *this;
  }
  ~PackGroup() = default;

#define METAHILL_FOR_EACH_PACK(symbol)                                                         \
  [[gnu::always_inline]] friend auto operator symbol(const PackGroup& a, const PackGroup& b) { \
    return each_pack([](T x, T y) { return x symbol y; }, a, b);                               \
  }
  METAHILL_FOR_EACH_PACK(+)
  METAHILL_FOR_EACH_PACK(-)
  METAHILL_FOR_EACH_PACK(*)
  METAHILL_FOR_EACH_PACK(/)
  METAHILL_FOR_EACH_PACK(<)
  METAHILL_FOR_EACH_PACK(<=)
  METAHILL_FOR_EACH_PACK(>)
  METAHILL_FOR_EACH_PACK(>=)
  METAHILL_FOR_EACH_PACK(==)
  METAHILL_FOR_EACH_PACK(!=)
  METAHILL_FOR_EACH_PACK(&&)
  METAHILL_FOR_EACH_PACK(||)
  METAHILL_FOR_EACH_PACK(&)
  METAHILL_FOR_EACH_PACK(|)
  METAHILL_FOR_EACH_PACK(^)
  METAHILL_FOR_EACH_PACK(<<)
  METAHILL_FOR_EACH_PACK(>>)
#undef METAHILL_FOR_EACH_PACK
  [[gnu::always_inline]] PackGroup operator-() const { return each_pack(std::negate(), *this); }
  [[gnu::always_inline]] PackGroup operator!() const { return each_pack(std::logical_not(), *this); }
  [[gnu::always_inline]] PackGroup& operator+=(const PackGroup& other) { return *this = *this + other; }
  [[gnu::always_inline]] PackGroup& operator-=(const PackGroup& other) { return *this = *this - other; }
  [[gnu::always_inline]] PackGroup& operator*=(const PackGroup& other) { return *this = *this * other; }
  [[gnu::always_inline]] PackGroup& operator/=(const PackGroup& other) { return *this = *this / other; }
  [[gnu::always_inline]] PackGroup& operator^=(const PackGroup& other) { return *this = *this ^ other; }

 private:
  static T spread(Element all) {
    if constexpr (std::is_class_v<T>) {
      return T(all);
    } else {
      return T{} + all;
    }
  }
};

using Wide = PackGroup<Pack>;
using WideMask = PackGroup<PackMask>;
using WideBits = PackGroup<PackBits>;

/// A type that rules are written for.
template <class R>
concept LaneNumber = std::is_same_v<R, float> || std::is_same_v<R, Pack> || std::is_same_v<R, Wide>;

template <>
struct LaneTypes<Wide> {
  using Mask = WideMask;
  using Bits = WideBits;
};

// The functions of lanes.hpp, applied to each pack. The macro takes a name, the parameters, and their names.
#define METAHILL_FOR_EACH_PACK(function, parameters, ...)                            \
  [[gnu::always_inline]] inline auto function parameters {                           \
    return each_pack([](auto... packs) { return function(packs...); }, __VA_ARGS__); \
  }
METAHILL_FOR_EACH_PACK(select, (const WideMask& where, const Wide& yes, const Wide& no), where, yes, no)
METAHILL_FOR_EACH_PACK(indicator, (const WideMask& where), where)
METAHILL_FOR_EACH_PACK(fma, (const Wide& a, const Wide& b, const Wide& c), a, b, c)
METAHILL_FOR_EACH_PACK(min, (const Wide& a, const Wide& b), a, b)
METAHILL_FOR_EACH_PACK(max, (const Wide& a, const Wide& b), a, b)
METAHILL_FOR_EACH_PACK(clip, (const Wide& x, const Wide& low, const Wide& high), x, low, high)
METAHILL_FOR_EACH_PACK(abs, (const Wide& x), x)
METAHILL_FOR_EACH_PACK(sqrt, (const Wide& x), x)
METAHILL_FOR_EACH_PACK(floor, (const Wide& x), x)
METAHILL_FOR_EACH_PACK(nearest, (const Wide& x), x)
METAHILL_FOR_EACH_PACK(whole, (const Wide& x), x)
METAHILL_FOR_EACH_PACK(bits_of, (const Wide& x), x)
METAHILL_FOR_EACH_PACK(signed_value, (const WideBits& bits), bits)
METAHILL_FOR_EACH_PACK(from_bits, (const WideBits& bits), bits)
#undef METAHILL_FOR_EACH_PACK

[[gnu::always_inline]] inline Wide gather(std::span<const float> table, const Wide& index) {
  return each_pack([table](Pack at) { return gather(table, at); }, index);
}

[[gnu::always_inline]] inline std::uint64_t lane_bits(const WideMask& where) {
  std::uint64_t bits = 0;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < packs_in_wide; ++i)
    bits |= std::uint64_t{lane_bits(where.lanes[i])} << (i * lane_count<Pack>);
  return bits;
}
[[gnu::always_inline]] inline bool any(const WideMask& where) {
  PackMask either = where.lanes[0];
#pragma GCC unroll 4
  for (std::size_t i = 1; i < packs_in_wide; ++i) either = either || where.lanes[i];
  return any(either);
}

}  // namespace metahill
