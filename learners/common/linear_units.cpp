#include "learners/common/linear_units.hpp"

namespace metahill {
namespace {

constexpr std::size_t per_pack = lane_count<Pack>;

std::size_t packs_for(std::size_t values) {
  return std::max<std::size_t>(1, (values + per_pack - 1) / per_pack);
}

/// A step in summing the lanes of many packs at once. Each lane of the result is the sum of two lanes that
/// are `Apart`: of `a` in the lower of those two places, and of `b` in the upper.
template <std::size_t Apart, std::size_t... Lane>
[[gnu::always_inline]] inline Pack folded(Pack a, Pack b, std::index_sequence<Lane...> /*lanes*/) {
  const PackBits own =
      __builtin_shufflevector(bits_of(a), bits_of(b), (Lane + ((Lane & Apart) != 0 ? per_pack : 0))...);
  const PackBits partners = __builtin_shufflevector(
      bits_of(a), bits_of(b), ((Lane ^ Apart) + ((Lane & Apart) != 0 ? per_pack : 0))...);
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
    return folded<per_pack / Count>(all_folded<First, Count / 2>(packs),
                                    all_folded<First + Count / 2, Count / 2>(packs), detail::EachLane());
  }
}

/// Folding leaves pack i's sum in the lane whose number has the bits of i in reverse.
constexpr std::size_t lane_of_sum(std::size_t i, std::size_t lanes = per_pack) {
  return lanes == 1 ? 0 : i % 2 * lanes / 2 + lane_of_sum(i / 2, lanes / 2);
}

/// Lane i is the sum of the lanes of packs[First + i].
template <std::size_t First, std::size_t Rows, std::size_t... Lane>
[[gnu::always_inline]] inline Pack sums_of_lanes(const std::array<Pack, Rows>& packs,
                                                 std::index_sequence<Lane...> /*lanes*/) {
  const PackBits sums = bits_of(all_folded<First, per_pack>(packs));
  return from_bits(__builtin_shufflevector(sums, sums, lane_of_sum(Lane)...)) + 0.F;  // never -0, like `dot`
}

/// Rows of W, and x.
struct Product {
  const Pack* w;
  std::size_t stride;
  const float* x;
  PackMask last_inputs;
};

/// For each row, the products w x in every `Step`th pack from `First` on, summed lane by lane in the order of
/// `dot`.
template <std::size_t Rows, std::size_t First = 0, std::size_t Step = 1>
[[gnu::always_inline]] inline std::array<Pack, Rows> partial_sums(const Product& of) {
  if constexpr (Step * per_pack < parts_of_a_sum) {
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
    for (; pack + 1 < of.stride; pack += Step, w += Step) add(Pack::load(of.x + pack * per_pack));
    if (pack + 1 == of.stride) add(Pack::load(of.x + pack * per_pack, of.last_inputs));
    return sums;
  }
}

/// y = W x for so many rows, whose sums all stay in registers.
template <std::size_t Rows>
void respond_rows(const Pack* w, std::size_t stride, const float* x, PackMask last_inputs, Pack* y) {
  const std::array<Pack, Rows> sums = partial_sums<Rows>({w, stride, x, last_inputs});
  y[0] = sums_of_lanes<0>(sums, detail::EachLane());
  if constexpr (Rows > per_pack) y[1] = sums_of_lanes<per_pack>(sums, detail::EachLane());
}

/// The last pass takes up to half a pack more, rather than leave them a pass of their own.
constexpr std::size_t most_rows = per_pack + per_pack / 2;

template <std::size_t... Index>
constexpr auto passes_of(std::index_sequence<Index...> /*indices*/) {
  return std::array{respond_rows<Index + 1>...};
}
constexpr auto passes = passes_of(std::make_index_sequence<most_rows>());

}  // namespace

LinearUnits::LinearUnits(std::size_t units, std::size_t inputs)
    : last_inputs_(first_lanes(inputs - (packs_for(inputs) - 1) * per_pack)),
      units_(units),
      inputs_(inputs),
      stride_(packs_for(inputs)),
      w_(units * stride_),
      y_(packs_for(units)) {}

void LinearUnits::respond(std::span<const float> x) {
  if (units_ > 0 && units_ <= most_rows)
    return passes[units_ - 1](w_.data(), stride_, x.data(), last_inputs_, y_.data());
  respond_in_passes(x);
}

[[gnu::noinline]] void LinearUnits::respond_in_passes(std::span<const float> x) {
  const Pack* w = w_.data();
  Pack* y = y_.data();
  std::size_t rows = units_;
  for (; rows > most_rows; rows -= per_pack, w += per_pack * stride_)
    respond_rows<per_pack>(w, stride_, x.data(), last_inputs_, y++);
  if (rows > 0) passes[rows - 1](w, stride_, x.data(), last_inputs_, y);
}

void LinearUnits::add(std::size_t unit, float k, std::span<const float> x) {
  const std::size_t last = stride_ - 1;
  Pack* w = &w_[unit * stride_];
#pragma GCC unroll 4
  for (std::size_t i = 0; i < last; ++i) w[i] = fma(k, Pack::load(&x[i * per_pack]), w[i]);
  // The padding stays 0 even if k is infinite.
  w[last] = select(last_inputs_, fma(k, Pack::load(x.data() + last * per_pack, last_inputs_), w[last]), 0.F);
}

void LinearUnits::answer(ActionKind kind, std::span<float> action) const {
  if (kind == ActionKind::label) {
    action[0] = static_cast<float>(index_of_greatest(y()));
  } else {
    std::copy_n(floats(y_.data()), units_, action.begin());
  }
}

std::vector<float> LinearUnits::weights() {
  std::vector<float> all;
  all.reserve(units_ * inputs_);
  for (std::size_t i = 0; i < units_; ++i) all.insert(all.end(), row(i).begin(), row(i).end());
  return all;
}

}  // namespace metahill
