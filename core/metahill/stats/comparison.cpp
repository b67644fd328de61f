#include "metahill/stats/comparison.hpp"

#include <cmath>

#include <fmt/format.h>

namespace metahill {

Comparison Comparison::reversed() const {
  // Subtracting from 0 keeps a tie from becoming -0.
  const Estimate& d = difference;
  Comparison other = *this;
  std::swap(other.a, other.b);
  other.inference = inference.times(-1);
  other.least = -most;
  other.most = -least;
  other.improvement = 1 - improvement;
  other.difference = {0 - d.value, 0 - d.high, 0 - d.low, d.count};
  return other;
}

std::string rounded(const Comparison& comparison) {
  const double missing = 100 * (1 - comparison.confidence);
  if (tied(missing, 100 * significance_level) || std::isnan(comparison.difference.low))
    return rounded(comparison.difference);
  // The digits reach past the nines: 97.5, 99.92.
  int digits = 3;
  for (double rest = missing; rest < 0.1; rest *= 10) ++digits;
  return fmt::format("{} at {}%", rounded(comparison.difference), rounded(100 - missing, digits));
}

Comparison compare(const Sample& a, const Metric& of_a, const Sample& b, const Metric& of_b) {
  const Inference inference = difference_of(a, b);
  const double above = probability_above(a.values, b.values);
  return {.paired = can_pair(a, b),
          .inference = inference,
          .least = of_a.least - of_b.most,
          .most = of_a.most - of_b.least,
          .improvement = of_a.better == Better::lower ? 1 - above : above,
          .p = inference.p()};
}

void decide(std::span<Comparison> comparisons, std::size_t family) {
  std::vector<double> p_values;
  for (const Comparison& one : comparisons) p_values.push_back(one.p);
  const std::vector<double> adjusted = holm(p_values, family);
  for (std::size_t i = 0; i < comparisons.size(); ++i) comparisons[i].p_adjusted = adjusted[i];

  // Holm's procedure stops at this level. Every p that it passed is below it, and every other is not.
  const std::size_t open = family - std::ranges::count_if(comparisons, &Comparison::established);
  const double level = significance_level / static_cast<double>(std::max<std::size_t>(open, 1));
  for (Comparison& one : comparisons) {
    one.confidence = 1 - level;
    one.difference = one.inference.interval(level).within(one.least, one.most);
    // A few runs that agree exactly say nothing of the spread, so their point is no interval.
    if (one.inference.variance == 0 && !one.established() && !one.tie())
      one.difference.low = one.difference.high = no_value;
  }
}

}  // namespace metahill
