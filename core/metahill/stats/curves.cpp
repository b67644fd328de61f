#include "metahill/stats/curves.hpp"

namespace metahill {
namespace {

constexpr int single_runs_kept = 10;
constexpr std::size_t means_at_once = 1U << 19U;

/// Single episodes at first, where learning is fastest, then ever wider bins. Bins of steps are all as wide,
/// since a narrow one would hold no whole episode.
std::vector<Bin> bins_for(int budget, int points, bool in_steps) {
  std::vector<Bin> bins;
  for (std::int64_t k = 1, done = 0; done < budget; ++k) {
    const std::int64_t last = budget <= points ? k
                              : in_steps       ? budget * k / points
                                               : budget * k * k / (std::int64_t{points} * points);
    bins.push_back({done + 1, std::max(last, done + 1)});
    done = bins.back().last;
  }
  return bins;
}

/// Computes the points of curves from one job's runs.
struct Plotter {
  const Results& results;
  const Job& job;
  int points;

  [[nodiscard]] Curve training(const std::string& series) const {
    Curve curve{.in_steps = job.steps > 0 && points != each_episode, .name = series};
    const int length = points == each_episode ? most_episodes() : budget_of(job);
    curve.bins = bins_for(length, points == each_episode ? length : points, curve.in_steps);
    // A very long curve is computed in parts, which bounds the memory.
    const std::size_t part = points == each_episode ? 1 + means_at_once / job.groups : curve.bins.size();
    curve.points.reserve(curve.bins.size());
    for (std::span<const Bin> rest = curve.bins; !rest.empty();) {
      const std::span<const Bin> bins = rest.first(std::min(rest.size(), part));
      rest = rest.subspan(bins.size());
      extend(curve, bins.size(), metric_of_series(job, series), {}, [&](const Run& run) {
        return (curve.in_steps ? means_over_steps : means_over_episodes)(job, run, series, bins);
      });
    }
    return curve;
  }

  [[nodiscard]] Curve evaluation(std::size_t metric, const TestRows& rows) const {
    Curve curve{.evaluation = true, .in_steps = job.steps > 0, .name = job.metrics[metric].name};
    for (const int time : evaluation_times(job)) curve.bins.push_back({time, time});
    extend(curve, curve.bins.size(), job.metrics[metric], rows, [&](const Run& run) {
      std::vector<double> values(curve.bins.size());
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = evaluated(run, i, metric);
      return values;
    });
    return curve;
  }

  /// Adds `count` points, of which `values_of` gives one run's values.
  template <class ValuesOf>
  void extend(Curve& curve, std::size_t count, const Metric& metric, const TestRows& rows,
              ValuesOf values_of) const {
    const Design design = design_of(job, metric);
    std::vector means(count, RunningMean(design));
    curve.runs = 0;
    bool negative = false;
    for_each_ok_run(results, job, curve.evaluation ? Detail::metrics : Detail::episodes, [&](const Run& run) {
      std::vector<double> values = values_of(run);
      for (std::size_t i = 0; i < count; ++i) means[i].add(run.seed, values[i]);
      negative = negative || std::ranges::any_of(values, [](double value) { return value < 0; });
      if (++curve.runs <= single_runs_kept && points != each_episode)
        curve.single_runs.push_back(std::move(values));
    });
    // A series that no metric describes, such as an error, is taken to be never negative if it never was.
    const double least = metric.name.empty() && !negative ? 0 : metric.least;
    for (const RunningMean& one : means)
      curve.points.push_back(one.estimate(design, metric, rows).within(least, metric.most));
  }

  [[nodiscard]] int most_episodes() const {
    if (job.steps == 0) return job.episodes;
    std::size_t most = 0;
    for_each_ok_run(results, job, Detail::episodes,
                    [&](const Run& run) { most = std::max(most, run.episodes.size()); });
    return static_cast<int>(most);
  }
};

}  // namespace

int points_for(const Plan& plan) {
  return plan.cells.size() <= 64 ? 60 : plan.cells.size() <= 1000 ? 24 : 10;
}

std::vector<Curve> curves_of(const Results& results, const Job& job, int points) {
  if (job.key.empty()) return {};
  const Plotter plotter{results, job, points};
  std::vector<Curve> curves;
  curves.push_back(plotter.training(job.curve));
  for (const std::string& series : job.series) {
    if (series != job.curve) curves.push_back(plotter.training(series));
  }
  if (job.evaluation.wanted()) {
    const JobSummary summary(results, job, last_seed(results.plan(), job));
    for (std::size_t i = 0; i < job.metrics.size(); ++i) {
      if (is_evaluated(job, job.metrics[i]))
        curves.push_back(plotter.evaluation(i, for_evaluations(summary.samples[i]).rows));
    }
  }
  std::erase_if(curves,
                [](const Curve& curve) { return std::ranges::none_of(curve.points, &Estimate::count); });
  return curves;
}

std::vector<Survival::Step> survival_of(const Results& results, const Job& job) {
  if (std::ranges::count(job.metrics, "timeout", &Metric::series) == 0) return {};
  Survival survival;
  results.for_each_run(job, last_seed(results.plan(), job), Detail::episodes, [&](const Run& run) {
    for (const Episode episode : run.episodes)
      survival.add(episode.steps(), episode.outcome() == Outcome::timeout);
    if (const std::int64_t cut = steps_cut_short(run); cut > 0)
      survival.add(static_cast<std::uint32_t>(cut), true);
  });
  const std::vector<Survival::Step> all = survival.curve();
  std::vector<Survival::Step> thinned;
  for (std::size_t i = 0; i < all.size(); ++i) {
    // Of steps that lie close together the last is kept, so that their fall is not put off beyond a gap.
    if (i == 0 || i + 1 == all.size() || all[i + 1].time > 1.12 * thinned.back().time)
      thinned.push_back(all[i]);
  }
  return thinned;
}

}  // namespace metahill
