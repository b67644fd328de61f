#include "metahill/stats/running_mean.hpp"

#include <cmath>

#include "metahill/stats/student.hpp"

namespace metahill {
namespace {

constexpr double normal_quantile = 1.959963984540054;

/// The third cumulant of a sum of so many independent terms, from the sum of their cubed deviations.
double unbiased_third(double cubes, double terms) {
  return terms > 2 ? cubes * terms * terms / ((terms - 1) * (terms - 2)) : 0;
}

}  // namespace

Design design_of(const Job& job, const Metric& metric) {
  // For a score on the test rows, the overlap is Nadeau and Bengio's. A figure of the training rows varies
  // less from split to split, as most of them stay; it takes the inverse ratio, which is the jackknife's.
  double overlap = job.sampling.fixed_test ? 0 : job.sampling.test_to_training;
  if (overlap > 0 && metric.scores == Metric::Scores::nothing) overlap = std::max(overlap, 1 / overlap);
  return {job.groups, overlap, job.sampling.fixed_test, job.imported};
}

double score_quantile(const Design& design) {
  return design.groups > 1 ? student_quantile(significance_level, design.groups - 1) : normal_quantile;
}

Inference TestRows::error(double share) const {
  Inference error{.value = 0, .count = std::numeric_limits<int>::max(), .variance = 0};
  if (count == 0) return error;
  if (effects.empty()) error.variance = share * (1 - share) / count;
  for (const double effect : effects) {
    error.variance += effect * effect;
    error.third += effect * effect * effect;
  }
  error.lasting = error.variance;
  error.freedom = std::max(1.0, count - 1);
  return error;
}

void RunningMean::add(int seed, double value) {
  if (!std::isfinite(value)) return;
  if (count_++ == 0) first_ = value;
  zero_or_one_ = zero_or_one_ && (value == 0 || value == 1);
  const double x = value - first_;
  sum_ += x;
  squares_ += x * x;
  cubes_ += x * x * x;
  if (groups_.empty()) return;
  Group& group = groups_[(seed - 1) % groups_.size()];
  ++group.count;
  group.sum += x;
}

Inference RunningMean::as_independent() const {
  if (count_ == 0) return {};
  const double n = count_;
  const double value = squares_ == 0 ? first_ : (first_ * n + sum_) / n;
  if (count_ == 1) return {value, 1};
  const double centre = sum_ / n;
  const double cubes = cubes_ - 3 * centre * squares_ + 2 * centre * centre * sum_;
  return {.value = value,
          .count = count_,
          .variance = std::max(0.0, squares_ - centre * sum_) / (n - 1) / n,
          .third = unbiased_third(cubes / (n * n * n), n),
          .freedom = n - 1};
}

/// Each group is one observation. Dividing by 1 - weight allows for groups of unequal size.
Inference RunningMean::over_groups() const {
  Inference all = as_independent();
  const auto groups = static_cast<double>(std::ranges::count_if(groups_, &Group::count));
  if (groups < 2) return {all.value, count_};
  all.variance = 0;
  double cubes = 0;
  for (const auto& [count, sum] : groups_) {
    const double weight = static_cast<double>(count) / count_;
    const double effect = (sum - weight * sum_) / count_;
    all.variance += effect * effect / (1 - weight);
    cubes += effect * effect * effect;
  }
  all.third = unbiased_third(cubes, groups);
  all.freedom = groups - 1;
  return all;
}

Inference RunningMean::inference(const Design& design) const {
  Inference all = groups_.empty() ? as_independent() : over_groups();
  if (design.overlap == 0 || !(all.variance > 0)) return all;
  all.lasting = as_independent().variance * count_ * design.overlap;
  const double growth = 1 + all.lasting / all.variance;
  all.variance *= growth;
  all.third *= growth * std::sqrt(growth);  // the skewness stays as it was
  return all;
}

double RunningMean::effective_runs(const Design& design) const {
  const double independent = as_independent().variance;
  const double inflation =
      independent > 0 ? inference(design).variance / independent : 1 + count_ * design.overlap;
  return std::max(1.0, count_ / std::max(1.0, inflation));
}

Estimate RunningMean::estimate(const Design& design, const Metric& metric, const TestRows& rows) const {
  Inference all = inference(design);
  if (std::isnan(all.variance)) return all.interval();
  if (design.fixed_test) all = all.plus(rows.error(all.value));
  // Shares have a width even where every trial gave the same answer.
  // Where the trials are rows, it is not the runs that are counted.
  Estimate result = zero_or_one_ && metric.least == 0 && metric.most == 1 && rows.count == 0
                        ? wilson(all.value, effective_runs(design), score_quantile(design))
                        : all.interval();
  if (rows.count > 0) {
    const Estimate of_rows = wilson(all.value, rows.count, normal_quantile);
    result = {all.value, std::min(result.low, of_rows.low), std::max(result.high, of_rows.high)};
  }
  result.count = count_;
  return result.within(metric.least, metric.most);
}

}  // namespace metahill
