#include "metahill/stats/setbacks.hpp"

#include <cmath>

namespace metahill {
namespace {

constexpr double worse = 1.25, much_worse = 1.5;

/// Whether the last sample is significantly worse than the best of the others, and `factor` times as far from
/// the metric's ideal. With no bound to serve as that ideal, sizes are taken from 0.
std::optional<Setback> setback_among(const std::vector<Sample>& samples, std::span<const Bin> bins,
                                     const Metric& metric, const std::string& name, double factor) {
  if (metric.better == Better::neither) return std::nullopt;
  const double sign = metric.better == Better::lower ? 1 : -1;
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i + 1 < samples.size(); ++i) {
    if (samples[i].values.empty()) continue;
    if (!best || sign * mean(samples[i].values) < sign * mean(samples[*best].values)) best = i;
  }
  if (!best) return std::nullopt;
  const Setback setback{name, mean(samples[*best].values), mean(samples.back().values), bins[*best]};

  const double bound = metric.better == Better::lower ? metric.least : metric.most;
  // A return, or a length that should be long, counts from 0: 490 of 500 is not ten times as bad as 499.
  const bool is_amount =
      metric.better == Better::higher && (metric.series == "return" || metric.series == "steps");
  const double ideal = std::isfinite(bound) && !is_amount ? bound : 0;
  const double size = std::max(std::abs(setback.before - ideal), std::abs(setback.after - ideal));
  const bool large = sign * (setback.after - setback.before) > size * (1 - 1 / factor);
  // The best was picked from several, so the test allows for all of them.
  const double level = significance_level / static_cast<double>(samples.size() - 1);
  if (!large || difference_of(samples.back(), samples[*best]).p() >= level) return std::nullopt;
  return setback;
}

}  // namespace

std::optional<Setback> setback_in_training(const Analysis& analysis, int cell) {
  const Job& job = analysis.plan.cells[cell].job;
  const Metric& metric = *job.metric(job.headline);
  if (metric.from == Metric::From::measure || metric.from == Metric::From::evaluation) return std::nullopt;
  std::vector<Bin> bins;
  for (const std::int64_t percent : {4, 20, 40, 60, 80, 100}) {
    const std::int64_t done = bins.empty() ? 0 : bins.back().last;
    const std::int64_t last = budget_of(job) * percent / 100;
    if (last > done) bins.push_back({done + 1, last});
  }
  if (bins.size() < 2) return std::nullopt;
  std::vector samples(bins.size(), Sample{design_of(job)});
  constexpr int enough_runs =
      500;  // to show so large a change; reading all would slow a large study by a fifth
  analysis.results.for_each_run(
      job, std::min(enough_runs, last_seed(analysis.plan, job)), Detail::episodes, [&](const Run& run) {
        if (run.status != Status::ok) return;
        const std::vector<double> means =
            (job.steps > 0 ? means_over_steps : means_over_episodes)(job, run, metric.series, bins);
        for (std::size_t i = 0; i < bins.size(); ++i) samples[i].add(run.seed, means[i]);
      });
  return setback_among(samples, bins, metric, metric.series, worse);
}

std::optional<Setback> setback_in_evaluations(const Analysis& analysis, int cell) {
  const Job& job = analysis.plan.cells[cell].job;
  if (!job.evaluation.wanted()) return std::nullopt;
  const Metric* counterpart = job.evaluated_headline();
  const std::size_t metric = job.index_of(counterpart != nullptr ? counterpart->series : job.headline);
  std::vector<Bin> bins;
  for (const int time : evaluation_times(job)) bins.push_back({time, time});
  std::vector samples(bins.size(), for_evaluations(analysis.cells[cell].samples[metric]));
  for_each_ok_run(analysis.results, job, Detail::metrics, [&](const Run& run) {
    for (std::size_t i = 0; i < bins.size(); ++i) samples[i].add(run.seed, evaluated(run, i, metric));
  });
  return setback_among(samples, bins, job.metrics[metric], job.metrics[metric].name, worse);
}

std::optional<Setback> setback_of_copy(const Analysis& analysis, int cell) {
  const Job& job = analysis.plan.cells[cell].job;
  const Metric* counterpart = job.evaluated_headline();
  if (counterpart == nullptr || !job.tested_alike) return std::nullopt;
  const std::array<Bin, 1> the_end{{{budget_of(job), budget_of(job)}}};
  return setback_among({analysis.sample(cell, job.headline), analysis.sample(cell, counterpart->name)},
                       the_end, *job.metric(counterpart->series), counterpart->name, much_worse);
}

}  // namespace metahill
