#include "metahill/stats/verdicts.hpp"

#include <cmath>

#include <fmt/format.h>

#include "metahill/stats/windows.hpp"

namespace metahill {
namespace {

using Statistic = Expectation::Statistic;

std::string described(const Plan& plan, const Quantity& quantity, Statistic of) {
  constexpr std::array statistics{"", "median ", "the lowest run's ", "the highest run's "};
  const Cell& cell = plan.cells[quantity.cell];
  std::string when;
  if (quantity.episodes)
    when = fmt::format(" in episodes {}-{}", quantity.episodes->first, quantity.episodes->second);
  if (quantity.after)
    when = fmt::format(" after {} {}", *quantity.after, cell.job.steps > 0 ? "steps" : "episodes");
  return fmt::format("{}{} of {}{}", statistics.at(static_cast<std::size_t>(of)), quantity.metric,
                     plan.name_of(cell), when);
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

/// One side of a claim.
struct Side {
  Sample sample;
  Metric metric;  ///< for its bounds
};

Side side_of(const Analysis& analysis, const Quantity& quantity) {
  const Job& job = analysis.plan.cells[quantity.cell].job;
  if (quantity.episodes) {
    Side side{{design_of(job)}, metric_of_series(job, quantity.metric)};
    const std::array<Bin, 1> window{{{quantity.episodes->first, quantity.episodes->second}}};
    for_each_ok_run(analysis.results, job, Detail::episodes, [&](const Run& run) {
      if (!keeps_last_value(job) && std::ssize(run.episodes) < window[0].last) return;
      side.sample.add(run.seed, means_over_episodes(job, run, quantity.metric, window).front());
    });
    return side;
  }
  Side side{analysis.sample(quantity.cell, quantity.metric), *job.metric(quantity.metric)};
  if (!quantity.after) return side;
  const std::vector<int> times = evaluation_times(job);
  const std::size_t evaluation = std::ranges::find(times, *quantity.after) - times.begin();
  side.sample = for_evaluations(side.sample);
  for_each_ok_run(analysis.results, job, Detail::metrics, [&](const Run& run) {
    side.sample.add(run.seed, evaluated(run, evaluation, job.index_of(quantity.metric)));
  });
  return side;
}

/// A claim is about all of a cell's runs, so one that is missing or not ok is an obstacle.
std::string obstacle_to(const Analysis& analysis, int cell, const Sample& sample) {
  const int runs = sample.design.imported ? std::max(1, analysis.cells[cell].runs) : analysis.plan.seeds;
  if (std::ssize(sample.values) == runs) return "";
  return fmt::format("only {} of {} runs of {} have a value", sample.values.size(), runs,
                     analysis.plan.name_of(analysis.plan.cells[cell]));
}

/// If the ranking and the export compare the same two, it is their comparison, adjusted as it is there.
std::optional<Comparison> as_ranked(const Analysis& analysis, const Quantity& a, const Quantity& b) {
  if (a.metric != b.metric || a.episodes || b.episodes || a.after || b.after) return std::nullopt;
  for (const Comparison& one : analysis.comparisons(analysis.plan.cells[a.cell].environment, a.metric)) {
    if (one.a == a.cell && one.b == b.cell) return one;
    if (one.a == b.cell && one.b == a.cell) return one.reversed();
  }
  return std::nullopt;
}

Comparison alone(const Side& a, const Side& b) {
  Comparison one = compare(a.sample, a.metric, b.sample, b.metric);
  decide({&one, 1}, 1);
  return one;
}

/// The least and the greatest are facts about these runs, and have no interval.
Estimate statistic_of(const Side& side, Statistic of) {
  const std::vector<double>& values = side.sample.values;
  if (of == Statistic::mean) return mean_of(side.sample, side.metric);
  if (of == Statistic::median) return median_of(side.sample).within(side.metric.least, side.metric.most);
  return {.value = of == Statistic::min ? std::ranges::min(values) : std::ranges::max(values),
          .count = static_cast<int>(values.size())};
}

Estimate ratio_of(const Side& a, const Side& b, Statistic of) {
  if (of == Statistic::mean) {
    const Estimate ratio = ratio_of(a.sample, b.sample);
    return a.metric.least >= 0 && b.metric.least >= 0 ? ratio.within(0, HUGE_VAL) : ratio;
  }
  const Estimate above = statistic_of(a, of);
  const Estimate below = statistic_of(b, of);
  Estimate ratio{.value = above.value / below.value, .count = std::min(above.count, below.count)};
  if (below.low > 0 || below.high < 0) {
    std::tie(ratio.low, ratio.high) = std::minmax(
        {above.low / below.low, above.low / below.high, above.high / below.low, above.high / below.high});
  }
  return ratio;
}

void judge_bounds(const Expectation& claim, Verdict& verdict) {
  const auto meets = [&](double value) {
    return value >= claim.at_least.value_or(value) && value <= claim.at_most.value_or(value);
  };
  const Estimate& measured = verdict.measured;
  const bool extreme = claim.of == Statistic::min || claim.of == Statistic::max;
  verdict.holds = extreme ? meets(measured.value) : meets(measured.low) && meets(measured.high);
  if (verdict.holds || !meets(measured.value)) return;
  verdict.remark = std::isnan(measured.low)
                       ? "a bound must be met by the interval, and these runs give none; add seeds, or bound "
                         "every run with `of: min` or `of: max`"
                       : "the figure meets the bound, but its interval does not";
}

Verdict judged(const Analysis& analysis, const Expectation& claim) {
  Verdict verdict{&claim, claim.claim, test_of(analysis.plan, claim)};
  if (verdict.claim.empty()) verdict.claim = verdict.test;
  const Quantity second =
      claim.below.value_or(claim.above.value_or(claim.relative_to.value_or(claim.quantity)));
  const Side own = side_of(analysis, claim.quantity);
  const Side other = side_of(analysis, second);
  verdict.obstacle = obstacle_to(analysis, claim.quantity.cell, own.sample);
  if (verdict.obstacle.empty()) verdict.obstacle = obstacle_to(analysis, second.cell, other.sample);
  if (!verdict.obstacle.empty()) return verdict;

  if (!claim.below && !claim.above) {
    verdict.measured = claim.relative_to ? ratio_of(own, other, claim.of) : statistic_of(own, claim.of);
    judge_bounds(claim, verdict);
    return verdict;
  }
  const Comparison one = as_ranked(analysis, claim.quantity, second).value_or(alone(own, other));
  verdict.comparison = one;
  verdict.measured = one.difference;
  verdict.holds = one.established() && (one.difference.value < 0) == claim.below.has_value();
  return verdict;
}

}  // namespace

std::string Verdict::word() const { return holds ? "holds" : fails() ? "FAILS" : "not reproduced"; }

std::string Verdict::figure() const {
  if (!obstacle.empty()) return obstacle;
  const std::string text = comparison ? rounded(*comparison) : rounded(measured);
  return remark.empty() ? text : fmt::format("{} ({})", text, remark);
}

std::string Verdict::basis() const {
  constexpr std::array names{"ours", "fitted", "independent"};
  return names.at(static_cast<std::size_t>(expectation->basis));
}

std::vector<Verdict> judge(const Analysis& analysis) {
  std::vector<Verdict> verdicts;
  for (const Expectation& claim : analysis.plan.expectations) verdicts.push_back(judged(analysis, claim));
  return verdicts;
}

}  // namespace metahill
