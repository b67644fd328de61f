#include "metahill/stats/inference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "metahill/stats/student.hpp"
#include "metahill/study/limits.hpp"

namespace metahill {
namespace {

/// How strongly the interval's upper side (+1) or lower side (-1) is lengthened. Cornish and Fisher's
/// expansion of t has skewness / 6 here. We take twice that, as a sample that missed the long tail also
/// understates its skewness.
double lean(const Inference& inference, double side) {
  const double skewness = inference.third / inference.variance / std::sqrt(inference.variance);
  return std::max(0.0, side * skewness / 3);
}

/// From the value to the interval's end on that side.
double reach(const Inference& inference, double side, double level) {
  if (!(inference.variance > 0)) return inference.variance;
  const double t = student_quantile(level, inference.freedom);
  return std::sqrt(inference.variance) * (t + lean(inference, side) * (2 * t * t + 1));
}

double side_of_zero(const Inference& inference) { return inference.value > 0 ? -1 : 1; }

/// What a study with so many runs would be expected to give.
Inference with_runs(Inference inference, int runs) {
  const double growth = static_cast<double>(runs) / inference.count;
  inference.count = runs;
  inference.variance = inference.lasting + (inference.variance - inference.lasting) / growth;
  inference.third /= growth * growth;
  inference.freedom = (inference.freedom + 1) * growth - 1;
  return inference;
}

/// 7, 8, 9, 10, 12, 14, ..., 48, 50, 60, ..., 100, 120, ...
int next_round_number(int number) {
  int unit = 1;
  while (10 * unit <= number) unit *= 10;
  const int step = number < 5 * unit ? std::max(1, unit / 5) : unit;
  return (number / step + 1) * step;
}

}  // namespace

Estimate Inference::interval(double level) const {
  return {value, value - reach(*this, -1, level), value + reach(*this, 1, level), count};
}

double Inference::p() const {
  if (std::isnan(variance) || value == 0) return 1;
  if (variance == 0) return std::ldexp(2.0, -count);
  // Solves t + s (2 t^2 + 1) = |value| / error for t.
  const double s = lean(*this, side_of_zero(*this));
  const double beyond = std::max(0.0, std::abs(value) / std::sqrt(variance) - s);
  return student_p(2 * beyond / (1 + std::sqrt(1 + 8 * s * beyond)), freedom);
}

double Inference::detectable(double level) const {
  if (!(variance > 0)) return p() < level ? 0 : no_value;
  constexpr double power = 0.8;
  return reach(*this, side_of_zero(*this), level) +
         std::sqrt(variance) * student_quantile(2 * (1 - power), freedom);
}

std::optional<int> Inference::runs_needed(double level) const {
  if (std::isnan(variance) || value == 0) return std::nullopt;
  for (int runs = next_round_number(count); runs <= limits::seeds; runs = next_round_number(runs)) {
    if (with_runs(*this, runs).detectable(level) <= std::abs(value)) return runs;
  }
  return std::nullopt;
}

Inference Inference::times(double factor) const {
  const double square = factor * factor;
  return {value * factor, count, variance * square, lasting * square, third * square * factor, freedom};
}

Inference Inference::plus(const Inference& other) const {
  const double total = variance + other.variance;
  const auto weight = [&](const Inference& part) {
    return part.variance > 0 ? (part.variance / total) * (part.variance / total) / part.freedom : 0;
  };
  return {.value = value + other.value,
          .count = std::min(count, other.count),
          .variance = total,
          .lasting = lasting + other.lasting,
          .third = third + other.third,
          .freedom = total > 0 ? 1 / (weight(*this) + weight(other)) : freedom};
}

Estimate wilson(double share, double trials, double z) {
  const double centre = (share * trials + z * z / 2) / (trials + z * z);
  const double half = z * std::sqrt(share * (1 - share) * trials + z * z / 4) / (trials + z * z);
  return {share, share == 0 ? 0 : centre - half, share == 1 ? 1 : centre + half};
}

std::vector<double> holm(std::span<const double> p_values, std::size_t family) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return p_values[i]; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  std::size_t left = std::max(family, p_values.size());
  for (const std::size_t i : order) {
    highest = std::max(highest, static_cast<double>(left--) * p_values[i]);
    adjusted[i] = std::min(1.0, highest);
  }
  return adjusted;
}

}  // namespace metahill
