#include "learners/common/linear_units.hpp"

#include <limits>

namespace metahill {
namespace {

constexpr std::size_t per_pack = lane_count<Pack>;

std::size_t packs_for(std::size_t values) {
  return std::max<std::size_t>(1, (values + per_pack - 1) / per_pack);
}

PackMask used_in_last_pack(std::size_t values) {
  return lane_numbers() < static_cast<float>(values - (packs_for(values) - 1) * per_pack);
}

/// Halves the lanes that each of two sums is spread over, and fits both into one pack.
template <std::size_t Apart, std::size_t... Lane>
[[gnu::always_inline]] inline Pack folded(Pack a, Pack b, std::index_sequence<Lane...> /*lanes*/) {
  const PackBits own =
      __builtin_shufflevector(bits_of(a), bits_of(b), (Lane + ((Lane & Apart) != 0 ? per_pack : 0))...);
  const PackBits partners = __builtin_shufflevector(
      bits_of(a), bits_of(b), ((Lane ^ Apart) + ((Lane & Apart) != 0 ? per_pack : 0))...);
  return from_bits(own) + from_bits(partners);
}

/// Lane i is the sum of the lanes of packs[First + i], or 0 if there is no such pack.
template <std::size_t First, std::size_t Count = per_pack, std::size_t Rows>
[[gnu::always_inline]] inline Pack sums_of_lanes(const std::array<Pack, Rows>& packs) {
  if constexpr (First >= Rows) {
    return 0.F;
  } else if constexpr (Count == 1) {
    return packs[First];
  } else {
    return folded<Count / 2>(sums_of_lanes<First, Count / 2>(packs),
                             sums_of_lanes<First + Count / 2, Count / 2>(packs),
                             std::make_index_sequence<per_pack>());
  }
}

/// y = W x for so many rows, which all stay in registers. Few rows take several sums each, to shorten the
/// wait.
template <std::size_t Rows>
void respond_rows(const Pack* w, std::size_t stride, const float* x, PackMask last_inputs, Pack* y) {
  constexpr std::size_t ways = Rows <= 4 ? 2 : 1;
  std::array<std::array<Pack, Rows>, ways> sums;
  const auto add = [&](std::size_t way, Pack values) __attribute__((always_inline)) {
#pragma GCC unroll 24
    for (std::size_t row = 0; row < Rows; ++row)
      sums[way][row] = fma(w[row * stride], values, sums[way][row]);
    ++w;
    x += per_pack;
  };
#pragma GCC unroll 48
  for (std::size_t i = 0; i < ways * Rows; ++i) sums[i / Rows][i % Rows] = 0.F;
  std::size_t whole_packs = stride - 1;
  for (; whole_packs >= ways; whole_packs -= ways) {
    for (std::size_t way = 0; way < ways; ++way) add(way, Pack::load(x));
  }
  if (whole_packs > 0) add(0, Pack::load(x));
  add(ways - 1, Pack::load(x, last_inputs));
  for (std::size_t row = 0; ways > 1 && row < Rows; ++row) sums[0][row] += sums[ways - 1][row];
  y[0] = sums_of_lanes<0>(sums[0]);
  if constexpr (Rows > per_pack) y[1] = sums_of_lanes<per_pack>(sums[0]);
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
    : last_inputs_(used_in_last_pack(inputs)),
      past_the_end_(select(used_in_last_pack(units), 0.F, -std::numeric_limits<float>::infinity())),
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
  w[last] = fma(k, Pack::load(x.data() + last * per_pack, last_inputs_), w[last]);
}

std::size_t LinearUnits::most_excited() const {
  Pack greatest = y_.back() + past_the_end_;
  for (const Pack* y = y_.data(); y != &y_.back(); ++y) greatest = max(*y, greatest);
  greatest = across_lanes(greatest, [](Pack a, Pack b) { return max(a, b); });
  // A word of bits at a time: a branch for each pack could not be foreseen.
  for (std::size_t first = 0; first < units_; first += 64) {
    std::uint64_t bits = 0;
    for (std::size_t unit = first; unit < std::min(units_, first + 64); unit += per_pack)
      bits |= std::uint64_t{lane_bits(y_[unit / per_pack] == greatest)} << unit % 64;
    if (bits != 0) return std::min(units_ - 1, first + std::countr_zero(bits));
  }
  return 0;  // y is NaN
}

void LinearUnits::answer(ActionKind kind, std::span<float> action) const {
  if (kind == ActionKind::label) {
    action[0] = static_cast<float>(most_excited());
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
