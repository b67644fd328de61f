#include "metahill/stats/samples.hpp"

#include <cmath>

#include <fmt/format.h>

namespace metahill {

void Sample::add(int seed, double value) {
  if (!std::isfinite(value)) return;
  seeds.push_back(seed);
  values.push_back(value);
}

std::vector<double> paired_differences(const Sample& a, const Sample& b) {
  std::vector<double> differences;
  std::size_t j = 0;
  for (std::size_t i = 0; i < a.seeds.size(); ++i) {
    while (j < b.seeds.size() && b.seeds[j] < a.seeds[i]) ++j;
    if (j < b.seeds.size() && b.seeds[j] == a.seeds[i]) differences.push_back(a.values[i] - b.values[j]);
  }
  return differences;
}

Estimate estimate_of(const Sample& sample, const Metric& metric) {
  const auto ones = std::ranges::count(sample.values, 1.0);
  const auto count = std::ssize(sample.values);
  if (metric.least == 0 && metric.most == 1 && count > 1 &&
      ones + std::ranges::count(sample.values, 0.0) == count) {
    return wilson(static_cast<double>(ones), static_cast<double>(count));
  }
  const Estimate estimate = mean_estimate(sample.values);
  return {estimate.value, std::max(estimate.low, metric.least), std::min(estimate.high, metric.most)};
}

JobSummary::JobSummary(const Results& results, const Job& job, int seeds) : samples(job.metrics.size()) {
  constexpr int most_failures = 5;
  results.for_each_run(job, seeds, Detail::metrics, [&](const Run& run) {
    ++runs;
    for (std::size_t i = 0; i < samples.size(); ++i) samples[i].add(run.seed, run.metrics[i]);
    if (run.status == Status::ok || ++failed > most_failures) return;
    failures.push_back(fmt::format("seed {} {}: {}", run.seed, name_of(run.status), run.message));
  });
  for (std::size_t i = 0; i < samples.size(); ++i) {
    means.push_back(estimate_of(samples[i], job.metrics[i]));
    means.back().count = static_cast<int>(samples[i].values.size());
  }
}

const Metric* evaluated_headline(const Job& job) {
  const Metric* headline = job.metric(job.headline);
  if (headline == nullptr) return nullptr;
  for (const Metric& metric : job.metrics) {
    if (metric.from == Metric::From::evaluation && job.metric(metric.series)->series == headline->series)
      return &metric;
  }
  return nullptr;
}

bool tied(double a, double b) { return std::abs(a - b) <= 1e-12 * std::abs(a); }

std::string rounded(double value, int digits) {
  if (std::isnan(value)) return "-";
  if (value == 0) return "0";
  const double size =
      std::abs(value) * (1 + 0.5 * std::pow(10, -digits));  // 99.99 is rounded to 100, not 100.0
  if (size >= 1e9 || size < 1e-5) return fmt::format("{:.{}g}", value, digits);
  return fmt::format("{:.{}f}", value,
                     std::max(0, digits - 1 - static_cast<int>(std::floor(std::log10(size)))));
}

std::string rounded(const Estimate& estimate) {
  if (std::isnan(estimate.low)) return rounded(estimate.value);
  int digits = 3;
  while (digits < 5 && estimate.low < estimate.high &&
         rounded(estimate.low, digits) == rounded(estimate.high, digits))
    ++digits;
  return fmt::format("{} [{}, {}]", rounded(estimate.value, digits), rounded(estimate.low, digits),
                     rounded(estimate.high, digits));
}

}  // namespace metahill
