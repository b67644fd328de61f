#include "learners/common/linear_units.hpp"

#include "learners/common/dot_rows.hpp"

namespace metahill {
namespace {

constexpr std::size_t per_pack = lane_count<Pack>;

std::size_t packs_for(std::size_t values) {
  return std::max<std::size_t>(1, (values + per_pack - 1) / per_pack);
}

}  // namespace

LinearUnits::LinearUnits(std::size_t units, std::size_t inputs)
    : last_inputs_(first_lanes(inputs - (packs_for(inputs) - 1) * per_pack)),
      units_(units),
      inputs_(inputs),
      stride_(packs_for(inputs)),
      w_(units * stride_),
      y_(packs_for(units)) {}

void LinearUnits::respond(std::span<const float> x) {
  dot_rows({w_.data(), stride_, x.data(), last_inputs_}, units_, y_.data());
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
