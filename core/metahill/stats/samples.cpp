#include "metahill/stats/samples.hpp"

#include <cmath>
#include <numeric>

namespace metahill {
namespace {

RunningMean running_mean_of(const Sample& sample) {
  RunningMean running(sample.design);
  for (std::size_t i = 0; i < sample.values.size(); ++i) running.add(sample.seeds[i], sample.values[i]);
  return running;
}

Inference error_of_test_rows(const Sample& sample) {
  return (sample.design.fixed_test ? sample.rows : TestRows{}).error(mean(sample.values));
}

Inference inference_of(const Sample& sample) {
  return running_mean_of(sample).inference(sample.design).plus(error_of_test_rows(sample));
}

Inference paired_difference(const Sample& a, const Sample& b, double factor) {
  const Design design{.groups = std::max(a.design.groups, b.design.groups),
                      .overlap = std::max(a.design.overlap, b.design.overlap)};
  RunningMean differences(design);
  std::size_t j = 0;
  for (std::size_t i = 0; i < a.seeds.size(); ++i) {
    while (j < b.seeds.size() && b.seeds[j] < a.seeds[i]) ++j;
    if (j < b.seeds.size() && b.seeds[j] == a.seeds[i])
      differences.add(a.seeds[i], a.values[i] - factor * b.values[j]);
  }
  const Inference of_runs = differences.inference(design);
  if (a.rows.effects.empty() || a.rows.effects.size() != b.rows.effects.size())
    return of_runs.plus(error_of_test_rows(a)).plus(error_of_test_rows(b).times(-factor));
  // A row that both get right, or both wrong, does not move the difference.
  TestRows rows = a.rows;
  for (std::size_t i = 0; i < rows.effects.size(); ++i) rows.effects[i] -= factor * b.rows.effects[i];
  return of_runs.plus(rows.error(0));
}

/// The farthest factor on that side of the ratio at which a - factor * b is not significant.
double end_of_ratio(const Sample& a, const Sample& b, double ratio, double side) {
  const auto plausible = [&](double distance) {
    const Estimate rest = difference_of(a, b, ratio + side * distance).interval();
    return rest.low <= 0 && 0 <= rest.high;
  };
  double near = 0;
  double far = ratio == 0 ? 1 : std::abs(ratio);
  for (int doubling = 0; plausible(far); ++doubling, far *= 2) {
    if (doubling == 100) return side * std::numeric_limits<double>::infinity();
  }
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = std::midpoint(near, far);
    (plausible(middle) ? near : far) = middle;
  }
  return ratio + side * near;
}

}  // namespace

void Sample::add(int seed, double value) {
  if (!std::isfinite(value)) return;
  seeds.push_back(seed);
  values.push_back(value);
}

Estimate mean_of(const Sample& sample, const Metric& metric) {
  return running_mean_of(sample).estimate(sample.design, metric, sample.rows);
}

/// Woodruff's method: an interval for the share of runs below the median, read off the sorted runs.
Estimate median_of(const Sample& sample) {
  const auto count = static_cast<int>(sample.values.size());
  const double middle = median(sample.values);
  if (count == 0) return {};
  RunningMean below(sample.design);
  for (int i = 0; i < count; ++i) below.add(sample.seeds[i], sample.values[i] <= middle ? 1 : 0);
  const double margin = score_quantile(sample.design) * std::sqrt(0.25 / below.effective_runs(sample.design));
  const auto rank = static_cast<int>(std::lround(count * (0.5 - margin)));
  if (rank < 1) return {.value = middle, .count = count};
  std::vector<double> sorted = sample.values;
  std::ranges::sort(sorted);
  const Estimate rows = error_of_test_rows(sample).interval();
  return {middle, sorted[rank - 1] + rows.low, sorted[count - rank] + rows.high, count};
}

bool can_pair(const Sample& a, const Sample& b) {
  const auto [fewer, more] = std::minmax(a.design.groups, b.design.groups);
  return !a.design.imported && !b.design.imported && (fewer == 1 || fewer == more);
}

Inference difference_of(const Sample& a, const Sample& b, double factor) {
  Inference difference =
      can_pair(a, b) ? paired_difference(a, b, factor) : inference_of(a).plus(inference_of(b).times(-factor));
  const double size = mean(a.values);
  if (tied(size, size - difference.value)) difference.value = 0;
  return difference;
}

Estimate ratio_of(const Sample& a, const Sample& b) {
  const Inference below = inference_of(b);
  Estimate ratio{.value = mean(a.values) / below.value, .count = difference_of(a, b).count};
  const Estimate range = below.interval();
  if (ratio.count < 2 || !(range.low > 0 || range.high < 0)) return ratio;
  ratio.low = end_of_ratio(a, b, ratio.value, -1);
  ratio.high = end_of_ratio(a, b, ratio.value, 1);
  return ratio;
}

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double median(std::vector<double> values) {
  if (values.empty()) return no_value;
  std::ranges::sort(values);
  return std::midpoint(values[(values.size() - 1) / 2], values[values.size() / 2]);
}

double probability_above(std::span<const double> a, std::vector<double> b) {
  std::ranges::sort(b);
  double wins = 0;
  for (const double value : a) {
    const auto [first_tie, after_ties] = std::equal_range(b.begin(), b.end(), value);
    wins += static_cast<double>(first_tie - b.begin()) + 0.5 * static_cast<double>(after_ties - first_tie);
  }
  return wins / static_cast<double>(a.size() * b.size());
}

}  // namespace metahill
