#include "metahill/results/run.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace metahill {
namespace {

/// Calls `use` with a function from an episode's index to the series' value, and the unit of that value.
/// The built-in series are whole numbers, which sum exactly and fast.
template <class Use>
auto with_series(const Job& job, const Run& run, std::string_view series, Use use) {
  const Episode* episodes = run.episodes.data();
  const auto count = [=](std::size_t i, Outcome outcome) { return std::uint32_t{episodes[i].is(outcome)}; };
  if (series == "steps") return use([=](std::size_t i) { return std::uint64_t{episodes[i].steps()}; }, 1.0);
  if (series == "timeout") return use([=](std::size_t i) { return count(i, Outcome::timeout); }, 1.0);
  if (series == "score") {
    return use([=](std::size_t i) { return 2 * count(i, Outcome::success) + count(i, Outcome::draw); }, 0.5);
  }
  const std::size_t column = std::ranges::find(job.series, series) - job.series.begin();
  if (column == job.series.size())
    throw std::logic_error("series '" + std::string(series) + "' is not declared");
  return use([&](std::size_t i) { return double{run.series[i * job.series.size() + column]}; }, 1.0);
}

}  // namespace

std::string_view name_of(Status status) {
  constexpr std::array all{"ok", "diverged", "failed"};
  return all.at(static_cast<std::size_t>(status));
}

Run failed_run(const Job& job, int seed, const std::string& cause) {
  return {.seed = seed,
          .status = Status::failed,
          .message = cause,
          .metrics = std::vector(job.metrics.size(), std::numeric_limits<double>::quiet_NaN())};
}

void disqualify(Run& run, Status status, std::string cause) {
  run.status = status;
  run.message = std::move(cause);
  std::ranges::fill(run.metrics, std::numeric_limits<double>::quiet_NaN());
  run.checkpoints.clear();
  run.predictions.clear();
}

std::vector<double> series_of(const Job& job, const Run& run, std::string_view series) {
  return with_series(job, run, series, [&](auto value, double unit) {
    std::vector<double> values(run.episodes.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = unit * static_cast<double>(value(i));
    return values;
  });
}

std::int64_t steps_cut_short(const Run& run) {
  std::int64_t steps = run.total_steps;
  for (const Episode episode : run.episodes) steps -= episode.steps();
  return steps;
}

int episodes_begun(const Run& run) {
  return static_cast<int>(run.episodes.size()) + (steps_cut_short(run) > 0 ? 1 : 0);
}

double reduce(const Job& job, const Run& run, const Metric& metric) {
  const std::size_t end = run.episodes.size();
  std::size_t count = end;
  if (metric.from == Metric::From::late_mean) count = (end + 4) / 5;
  if (metric.from == Metric::From::last) count = std::min<std::size_t>(end, 1);
  return with_series(job, run, metric.series, [&](auto value, double unit) {
    decltype(value(0)) sum = 0;
    for (std::size_t i = end - count; i < end; ++i) sum += value(i);
    return unit * static_cast<double>(sum) / static_cast<double>(count);
  });
}

}  // namespace metahill
