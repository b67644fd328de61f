#include "metahill/stats/verdicts.hpp"

#include <fmt/format.h>

namespace metahill {
namespace {

using Statistic = Expectation::Statistic;

std::string described(const Plan& plan, const Quantity& quantity, Statistic of) {
  constexpr std::array statistics{"", "median ", "least ", "greatest "};
  std::string when;
  if (quantity.episodes)
    when = fmt::format(" in episodes {}-{}", quantity.episodes->first, quantity.episodes->second);
  if (quantity.after) when = fmt::format(" after {} episodes", *quantity.after);
  return fmt::format("{}{} of {}{}", statistics.at(static_cast<std::size_t>(of)), quantity.metric,
                     plan.name_of(plan.cells[quantity.cell]), when);
}

std::string test_of(const Plan& plan, const Expectation& claim) {
  const auto words = [&](const Quantity& quantity) { return described(plan, quantity, claim.of); };
  if (claim.below) return fmt::format("{}, less {}, is below 0", words(claim.quantity), words(*claim.below));
  if (claim.above) return fmt::format("{}, less {}, is above 0", words(claim.quantity), words(*claim.above));
  std::string bounds =
      claim.at_most ? fmt::format("at most {}", *claim.at_most) : fmt::format("at least {}", *claim.at_least);
  if (claim.at_least && claim.at_most) bounds = fmt::format("from {} to {}", *claim.at_least, *claim.at_most);
  return fmt::format("{}{} is {}", words(claim.quantity),
                     claim.relative_to ? ", over " + words(*claim.relative_to) + "," : "", bounds);
}

double value_in(const Job& job, const Run& run, const Quantity& quantity) {
  if (quantity.episodes) {
    std::vector<double> series = series_of(job, run, quantity.metric);
    series.resize(job.episodes, series.empty() ? no_value : double{series.back()});
    return mean({series.begin() + quantity.episodes->first - 1, series.begin() + quantity.episodes->second});
  }
  if (!quantity.after) return run.metrics[job.index_of(quantity.metric)];
  double value = no_value;
  for (const Checkpoint& checkpoint : run.checkpoints) {
    if (checkpoint.trained <= *quantity.after) value = checkpoint.metrics[job.index_of(quantity.metric)];
  }
  return value;
}

/// A claim is about all of a cell's runs, so one that is missing or not ok is an obstacle.
Sample sample_of(const Results& results, const Quantity& quantity, std::string& obstacle) {
  const Plan& plan = results.plan();
  const Job& job = plan.cells[quantity.cell].job;
  Sample sample;
  results.for_each_run(job, plan.seeds, quantity.episodes ? Detail::episodes : Detail::metrics,
                       [&](const Run& run) {
                         if (run.status == Status::ok) sample.add(run.seed, value_in(job, run, quantity));
                       });
  if (std::ssize(sample.values) < plan.seeds) {
    obstacle = fmt::format("only {} of {} runs of {} have a value", sample.values.size(), plan.seeds,
                           plan.name_of(plan.cells[quantity.cell]));
  }
  return sample;
}

Estimate statistic_of(const Sample& sample, Statistic of, const Metric* metric) {
  switch (of) {
    case Statistic::median:
      return {median(sample.values)};
    case Statistic::min:
      return {std::ranges::min(sample.values)};
    case Statistic::max:
      return {std::ranges::max(sample.values)};
    default:
      return estimate_of(sample, metric != nullptr ? *metric : Metric{});
  }
}

/// The ratio of two means, with the delta method's interval: that of the mean of a - ratio b, over b's mean.
Estimate ratio_of_means(const Sample& a, Sample b) {
  const double below = mean(b.values);
  const double ratio = mean(a.values) / below;
  for (double& value : b.values) value *= ratio;
  const Estimate rest = mean_estimate(paired_differences(a, b));
  const auto [low, high] = std::minmax({ratio + rest.low / below, ratio + rest.high / below});
  return {ratio, low, high};
}

Verdict judged(const Results& results, const Expectation& claim) {
  Verdict verdict{&claim, claim.claim, test_of(results.plan(), claim)};
  if (verdict.claim.empty()) verdict.claim = verdict.test;
  const std::optional<Quantity>& second = claim.below   ? claim.below
                                          : claim.above ? claim.above
                                                        : claim.relative_to;
  const Sample sample = sample_of(results, claim.quantity, verdict.obstacle);
  const Sample other = second ? sample_of(results, *second, verdict.obstacle) : Sample{};
  if (!verdict.obstacle.empty()) return verdict;

  Estimate& measured = verdict.measured;
  if (claim.below || claim.above) {
    measured = mean_estimate(paired_differences(sample, other));
    verdict.holds = claim.below ? measured.high < 0 : measured.low > 0;
    return verdict;
  }
  measured = statistic_of(sample, claim.of,
                          results.plan().cells[claim.quantity.cell].job.metric(claim.quantity.metric));
  if (second) {
    measured = claim.of == Statistic::mean
                   ? ratio_of_means(sample, other)
                   : Estimate{measured.value / statistic_of(other, claim.of, nullptr).value};
  }
  verdict.holds = measured.value >= claim.at_least.value_or(measured.value) &&
                  measured.value <= claim.at_most.value_or(measured.value);
  return verdict;
}

}  // namespace

std::string Verdict::word() const { return holds ? "holds" : fails() ? "FAILS" : "not reproduced"; }

std::string Verdict::basis() const {
  constexpr std::array names{"ours", "fitted", "independent"};
  return names.at(static_cast<std::size_t>(expectation->basis));
}

std::vector<Verdict> judge(const Analysis& analysis) {
  const Results& results = analysis.results;
  std::vector<Verdict> verdicts;
  for (const Expectation& claim : results.plan().expectations) verdicts.push_back(judged(results, claim));
  return verdicts;
}

}  // namespace metahill
