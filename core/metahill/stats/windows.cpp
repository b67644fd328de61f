#include "metahill/stats/windows.hpp"

#include <cmath>

namespace metahill {
namespace {

double mean_of_finite(std::span<const double> values) {
  double sum = 0;
  int count = 0;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    sum += value;
    ++count;
  }
  return count > 0 ? sum / count : no_value;
}

}  // namespace

Metric metric_of_series(const Job& job, std::string_view series) {
  const auto found = std::ranges::find(job.metrics, series, &Metric::series);
  return found == job.metrics.end() ? Metric{} : *found;
}

std::vector<double> means_over_episodes(const Job& job, const Run& run, std::string_view series,
                                        std::span<const Bin> bins) {
  std::vector<double> values = series_of(job, run, series);
  const bool keeps_last = keeps_last_value(job) && !values.empty();
  if (bins.back().last > std::ssize(values))
    values.resize(bins.back().last, keeps_last ? double{values.back()} : no_value);
  std::vector<double> means;
  means.reserve(bins.size());
  for (const auto [first, last] : bins)
    means.push_back(mean_of_finite(std::span(values).subspan(first - 1, last - first + 1)));
  return means;
}

std::vector<double> means_over_steps(const Job& job, const Run& run, std::string_view series,
                                     std::span<const Bin> bins) {
  const std::vector<double> values = series_of(job, run, series);
  std::vector<std::int64_t> ends;
  ends.reserve(values.size());
  for (const Episode episode : run.episodes)
    ends.push_back((ends.empty() ? 0 : ends.back()) + episode.steps());
  const bool sparse = std::ranges::any_of(values, [](double value) { return std::isnan(value); });
  std::vector<double> means(bins.size(), no_value);
  for (std::size_t i = 0; i < bins.size() && !values.empty(); ++i) {
    if (job.imported && bins[i].first > ends.back()) break;
    const auto first = sparse || bins[i].first == 1
                           ? std::ranges::lower_bound(ends, bins[i].first) - ends.begin()
                           : std::ranges::lower_bound(ends, bins[i].first - 1) - ends.begin() + 1;
    const auto after = std::ranges::upper_bound(ends, bins[i].last) - ends.begin();
    means[i] = after > first ? mean_of_finite(std::span(values).subspan(first, after - first))
                             : values[std::max<std::ptrdiff_t>(after - 1, 0)];
  }
  return means;
}

std::vector<int> evaluation_times(const Job& job) {
  if (!job.evaluation.wanted()) return {};
  const int every = job.steps > 0 ? job.evaluation.every_steps : job.evaluation.every;
  std::vector<int> times;
  for (std::int64_t time = 0; time < budget_of(job); time += every) times.push_back(static_cast<int>(time));
  times.push_back(budget_of(job));
  return times;
}

double evaluated(const Run& run, std::size_t evaluation, std::size_t metric) {
  if (run.checkpoints.empty()) return no_value;
  return run.checkpoints[std::min(evaluation, run.checkpoints.size() - 1)].metrics[metric];
}

Sample for_evaluations(const Sample& at_the_end) {
  return {.design = at_the_end.design, .rows = {.count = at_the_end.rows.count}};
}

}  // namespace metahill
