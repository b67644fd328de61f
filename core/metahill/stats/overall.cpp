#include <cmath>

#include "metahill/stats/analysis.hpp"

namespace metahill {
namespace {

/// The headline of the cell's run for each seed, signed so that more is better. A failed run has the least
/// that there is, and a missing one NaN. The runs are taken in turn, as often as `count` needs.
std::vector<double> merits_of(const Analysis& analysis, int cell, std::size_t count) {
  const Job& job = analysis.plan.cells[cell].job;
  const JobSummary& summary = analysis.cells[cell];
  constexpr double least = -std::numeric_limits<double>::infinity();
  if (analysis.plan.cells[cell].has_no_winner()) return std::vector(count, least);
  const Sample& sample = analysis.sample(cell, job.headline);
  const double sign = job.metric(job.headline)->better == Better::lower ? -1 : 1;
  std::vector<double> merits(count, no_value);
  const auto put = [&](std::size_t seed, double merit) {
    const std::size_t period = job.imported ? summary.runs : analysis.plan.seeds;
    for (std::size_t at = seed - 1; at < merits.size(); at += period) merits[at] = merit;
  };
  for (std::size_t i = 0; i < sample.seeds.size(); ++i) put(sample.seeds[i], sign * sample.values[i]);
  for (const int seed : summary.failed_seeds) put(seed, least);
  return merits;
}

/// Replaces each merit with the share of the others' on its seed that it beats. A tie counts half.
void turn_into_win_rates(std::vector<std::vector<double>>& learners) {
  for (std::size_t seed = 0; seed < learners.front().size(); ++seed) {
    std::vector<double> field;
    for (const std::vector<double>& merits : learners) {
      if (!std::isnan(merits[seed])) field.push_back(merits[seed]);
    }
    std::ranges::sort(field);
    for (std::vector<double>& merits : learners) {
      double& own = merits[seed];
      if (std::isnan(own)) continue;
      const auto [first, last] = std::equal_range(field.begin(), field.end(), own);
      const double wins =
          static_cast<double>(first - field.begin()) + static_cast<double>(last - first - 1) / 2;
      own = wins / static_cast<double>(field.size() - 1);
    }
  }
}

/// The coarser of two numbers of groups, where 1 is none.
int coarser(int a, int b) { return a == 1 || b == 1 ? std::max(a, b) : std::min(a, b); }

/// Even if all its runs failed, or all of its tuning did.
bool took_part(const Analysis& analysis, const Cell& cell) {
  return analysis.cells[analysis.plan.index_of(cell)].runs > 0 || cell.has_no_winner();
}

std::vector<std::size_t> ranked_environments(const Analysis& analysis) {
  std::vector<std::size_t> environments;
  for (std::size_t e = 0; e < analysis.plan.environments.size(); ++e) {
    const Job* job = analysis.plan.any_job_on(e);
    if (job != nullptr && job->metric(job->headline)->better != Better::neither &&
        std::ranges::count_if(analysis.plan.cells_on(e),
                              [&](const Cell& cell) { return took_part(analysis, cell); }) > 1)
      environments.push_back(e);
  }
  return environments;
}

}  // namespace

std::vector<Overall> Analysis::overall() const {
  const std::vector<std::size_t> environments = ranked_environments(*this);
  const auto cell_of = [&](std::size_t e, int learner) {
    return static_cast<int>(e * plan.learners.size()) + learner;
  };
  std::vector<Overall> all;
  for (int learner = 0; learner < std::ssize(plan.learners); ++learner) {
    if (std::ranges::all_of(environments,
                            [&](std::size_t e) { return took_part(*this, plan.cells[cell_of(e, learner)]); }))
      all.push_back({learner, static_cast<int>(environments.size())});
  }
  if (environments.size() < 2 || all.size() < 2) return {};

  // A win rate depends on every learner's run, and so on whatever any of them share.
  Design design;
  std::vector totals(all.size(), std::vector<double>(plan.seeds));
  for (const std::size_t e : environments) {
    // If more runs were imported than there are seeds, each seed meets several of them.
    int passes = 1;
    for (const Overall& one : all)
      passes = std::max(passes, (cells[cell_of(e, one.learner)].runs + plan.seeds - 1) / plan.seeds);
    std::vector<std::vector<double>> rates;
    for (Overall& one : all) {
      const int cell = cell_of(e, one.learner);
      const Design& own = sample(cell, plan.cells[cell].job.headline).design;
      design.groups = coarser(design.groups, own.imported ? cells[cell].runs : own.groups);
      design.overlap = std::max(design.overlap, own.overlap);
      one.runs += cells[cell].runs;
      one.failed += cells[cell].failed;
      rates.push_back(merits_of(*this, cell, static_cast<std::size_t>(passes) * plan.seeds));
    }
    turn_into_win_rates(rates);
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t at = 0; at < rates[i].size(); ++at)
        totals[i][at % plan.seeds] += rates[i][at] / passes;
    }
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    Sample rates{design};
    for (int seed = 1; seed <= plan.seeds; ++seed) rates.add(seed, totals[i][seed - 1] / all[i].environments);
    all[i].score = mean_of(rates, Metric::share("", ""));
  }
  std::erase_if(all, [](const Overall& one) { return one.score.count == 0; });
  std::ranges::stable_sort(all, std::greater(), [](const Overall& one) { return one.score.value; });
  return all;
}

}  // namespace metahill
