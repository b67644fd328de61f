#include "learners/common/dot_rows.hpp"

namespace metahill {
namespace {

constexpr std::size_t pack_lanes = lane_count<Pack>;

/// A step in summing the lanes of many packs at once. Each lane of the result is the sum of two lanes that
/// are `Apart`: of `a` in the lower of those two places, and of `b` in the upper.
template <std::size_t Apart, std::size_t... Lane>
[[gnu::always_inline]] inline Pack folded(Pack a, Pack b, std::index_sequence<Lane...> /*lanes*/) {
  const PackBits own =
      __builtin_shufflevector(bits_of(a), bits_of(b), (Lane + ((Lane & Apart) != 0 ? pack_lanes : 0))...);
  const PackBits partners = __builtin_shufflevector(
      bits_of(a), bits_of(b), ((Lane ^ Apart) + ((Lane & Apart) != 0 ? pack_lanes : 0))...);
  return from_bits(own) + from_bits(partners);
}

/// Folds `Count` packs into one, by halves as `dot` does. Packs past the end count as 0.
template <std::size_t First, std::size_t Count, std::size_t Rows>
[[gnu::always_inline]] inline Pack all_folded(const std::array<Pack, Rows>& packs) {
  if constexpr (First >= Rows) {
    return 0.F;
  } else if constexpr (Count == 1) {
    return packs[First];
  } else {
    return folded<pack_lanes / Count>(all_folded<First, Count / 2>(packs),
                                      all_folded<First + Count / 2, Count / 2>(packs), detail::EachLane());
  }
}

/// Folding leaves pack i's sum in the lane whose number has the bits of i in reverse.
constexpr std::size_t lane_of_sum(std::size_t i, std::size_t lanes = pack_lanes) {
  return lanes == 1 ? 0 : i % 2 * lanes / 2 + lane_of_sum(i / 2, lanes / 2);
}

/// Lane i is the sum of the lanes of packs[First + i].
template <std::size_t First, std::size_t Rows, std::size_t... Lane>
[[gnu::always_inline]] inline Pack sums_of_lanes(const std::array<Pack, Rows>& packs,
                                                 std::index_sequence<Lane...> /*lanes*/) {
  const PackBits sums = bits_of(all_folded<First, pack_lanes>(packs));
  return from_bits(__builtin_shufflevector(sums, sums, lane_of_sum(Lane)...)) + 0.F;  // never -0, like `dot`
}

/// For each row, the products w x in every `Step`th pack from `First` on, summed lane by lane in the order of
/// `dot`.
template <std::size_t Rows, std::size_t First = 0, std::size_t Step = 1>
[[gnu::always_inline]] inline std::array<Pack, Rows> partial_sums(const RowsAndVector& of) {
  if constexpr (Step * pack_lanes < parts_of_a_sum) {
    std::array<Pack, Rows> sums = partial_sums<Rows, First, 2 * Step>(of);
    const std::array<Pack, Rows> others = partial_sums<Rows, First + Step, 2 * Step>(of);
#pragma GCC unroll 24
    for (std::size_t row = 0; row < Rows; ++row) sums[row] += others[row];
    return sums;
  } else {
    std::array<Pack, Rows> sums;
#pragma GCC unroll 24
    for (Pack& sum : sums) sum = 0.F;
    const Pack* w = of.w + First;
    const auto add = [&](Pack x) __attribute__((always_inline)) {
#pragma GCC unroll 24
      for (std::size_t row = 0; row < Rows; ++row) sums[row] = fma(w[row * of.stride], x, sums[row]);
    };
    std::size_t pack = First;
    for (; pack + 1 < of.stride; pack += Step, w += Step) add(Pack::load(of.x + pack * pack_lanes));
    if (pack + 1 == of.stride) add(Pack::load(of.x + pack * pack_lanes, of.last_inputs));
    return sums;
  }
}

/// y = W x for so many rows, whose sums all stay in registers.
template <std::size_t Rows>
void dot_pass(const Pack* w, std::size_t stride, const float* x, PackMask last_inputs, Pack* y) {
  const std::array<Pack, Rows> sums = partial_sums<Rows>({w, stride, x, last_inputs});
  y[0] = sums_of_lanes<0>(sums, detail::EachLane());
  if constexpr (Rows > pack_lanes) y[1] = sums_of_lanes<pack_lanes>(sums, detail::EachLane());
}

/// The last pass takes up to half a pack more, rather than leave them a pass of their own.
constexpr std::size_t most_rows = pack_lanes + pack_lanes / 2;

template <std::size_t... Index>
constexpr auto passes_of(std::index_sequence<Index...> /*indices*/) {
  return std::array{dot_pass<Index + 1>...};
}
constexpr auto passes = passes_of(std::make_index_sequence<most_rows>());

[[gnu::noinline]] void dot_in_passes(RowsAndVector of, std::size_t rows, Pack* y) {
  for (; rows > most_rows; rows -= pack_lanes, of.w += pack_lanes * of.stride)
    dot_pass<pack_lanes>(of.w, of.stride, of.x, of.last_inputs, y++);
  if (rows > 0) passes[rows - 1](of.w, of.stride, of.x, of.last_inputs, y);
}

}  // namespace

void dot_rows(const RowsAndVector& of, std::size_t rows, Pack* y) {
  if (rows > 0 && rows <= most_rows) return passes[rows - 1](of.w, of.stride, of.x, of.last_inputs, y);
  dot_in_passes(of, rows, y);
}

}  // namespace metahill
