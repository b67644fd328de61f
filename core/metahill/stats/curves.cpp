#include "metahill/stats/curves.hpp"

#include <cmath>

namespace metahill {
namespace {

constexpr std::size_t single_runs_kept = 10;
constexpr std::size_t bins_at_once = 4096;

void extend(Curve& curve, const ColumnMeans& means, double least, double most) {
  curve.runs = static_cast<int>(means.rows());
  for (const Estimate& point : means.estimates()) {
    curve.points.push_back({point.value, std::max(point.low, least), std::min(point.high, most)});
  }
}

Curve training_curve(const Results& results, const Job& job, const std::string& series, int points) {
  Curve curve{.name = series, .bins = bins_for(job.episodes, points)};
  const auto bounded = std::ranges::find(job.metrics, series, &Metric::series);
  const Metric bounds = bounded == job.metrics.end() ? Metric{} : *bounded;
  for (std::span<const Bin> rest = curve.bins; !rest.empty();) {
    const std::span<const Bin> bins = rest.first(std::min(rest.size(), bins_at_once));
    rest = rest.subspan(bins.size());
    ColumnMeans means(bins.size());
    std::vector<double> row(bins.size());
    results.for_each_run(job, results.plan().seeds, Detail::episodes, [&](const Run& run) {
      if (run.status != Status::ok || run.episodes.empty()) return;
      std::vector<double> values = series_of(job, run, series);
      values.resize(job.episodes, double{values.back()});
      std::ranges::transform(bins, row.begin(), [&](Bin bin) {
        return mean({&values[bin.first - 1], &values[bin.last - 1] + 1});
      });
      means.add(row);
      if (row.size() == curve.bins.size() && means.rows() <= single_runs_kept)
        curve.single_runs.push_back(row);
    });
    extend(curve, means, bounds.least, bounds.most);
  }
  return curve;
}

Curve evaluation_curve(const Results& results, const Job& job, const Metric& metric) {
  Curve curve{.evaluation = true, .name = metric.name};
  for (int trained = 0; trained < job.episodes; trained += job.evaluation.every)
    curve.bins.push_back({trained, trained});
  curve.bins.push_back({job.episodes, job.episodes});
  ColumnMeans means(curve.bins.size());
  const std::size_t index = job.index_of(metric.name);
  results.for_each_run(job, results.plan().seeds, Detail::metrics, [&](const Run& run) {
    if (run.status != Status::ok || run.checkpoints.empty()) return;
    std::vector<double> row;
    for (const Checkpoint& checkpoint : run.checkpoints) row.push_back(checkpoint.metrics[index]);
    row.resize(curve.bins.size(), double{row.back()});
    if (!std::ranges::all_of(row, [](double value) { return std::isfinite(value); })) return;
    means.add(row);
    if (means.rows() <= single_runs_kept) curve.single_runs.push_back(row);
  });
  extend(curve, means, metric.least, metric.most);
  return curve;
}

}  // namespace

std::vector<Bin> bins_for(int episodes, int points) {
  std::vector<Bin> bins;
  // With edges at episodes * (k / points)^2, widths grow evenly from a fraction of an episode.
  for (int k = 1, done = 0; done < episodes; ++k) {
    const double share = static_cast<double>(k) / points;
    const int last =
        episodes <= points ? k : std::clamp(static_cast<int>(episodes * share * share), done + 1, episodes);
    bins.push_back({done + 1, last});
    done = last;
  }
  return bins;
}

int points_for(const Plan& plan) {
  return plan.cells.size() <= 64 ? 60 : plan.cells.size() <= 1000 ? 24 : 10;
}

std::vector<Curve> curves_of(const Results& results, const Job& job, int points) {
  std::vector<Curve> curves;
  if (job.key.empty()) return curves;
  curves.push_back(training_curve(results, job, job.curve, points));
  for (const std::string& series : job.series) {
    if (series != job.curve) curves.push_back(training_curve(results, job, series, points));
  }
  for (const Metric& metric : job.metrics) {
    const bool evaluated = metric.from == Metric::From::mean || metric.from == Metric::From::measure;
    if (job.evaluation.every > 0 && evaluated) curves.push_back(evaluation_curve(results, job, metric));
  }
  std::erase_if(curves, [](const Curve& curve) { return curve.runs == 0; });
  return curves;
}

std::vector<Survival::Step> survival_of(const Results& results, const Job& job) {
  if (job.metric("timeout_rate") == nullptr) return {};
  Survival survival;
  results.for_each_run(job, results.plan().seeds, Detail::episodes, [&](const Run& run) {
    for (const Episode episode : run.episodes)
      survival.add(episode.steps(), episode.outcome() == Outcome::timeout);
  });
  const std::vector<Survival::Step> all = survival.curve();
  std::vector<Survival::Step> thinned;
  for (const Survival::Step& step : all) {
    if (thinned.empty() || step.time > 1.12 * thinned.back().time || &step == &all.back())
      thinned.push_back(step);
  }
  return thinned;
}

}  // namespace metahill
