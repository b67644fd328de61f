#include "metahill/stats/analysis.hpp"

namespace metahill {

Analysis::Analysis(const Results& stored) : results(stored), plan(stored.plan()) {
  for (const Cell& cell : plan.cells) cells.emplace_back(results, cell.job, last_seed(plan, cell.job));
}

const Sample& Analysis::sample(int cell, const std::string& metric) const {
  return cells[cell].samples[plan.cells[cell].job.index_of(metric)];
}

const Estimate& Analysis::mean(int cell, const std::string& metric) const {
  return cells[cell].means[plan.cells[cell].job.index_of(metric)];
}

Texts Analysis::metrics_on(std::size_t environment) const {
  Texts names;
  for (const Cell& cell : plan.cells_on(environment)) {
    for (const Metric& metric : cell.job.metrics) {
      if (std::ranges::count(names, metric.name) == 0) names.push_back(metric.name);
    }
  }
  return names;
}

std::vector<int> Analysis::ranking(std::size_t environment, const std::string& metric) const {
  std::vector<int> ranked;
  for (const Cell& cell : plan.cells_on(environment)) {
    const int index = plan.index_of(cell);
    if (cell.job.metric(metric) != nullptr && !sample(index, metric).values.empty()) ranked.push_back(index);
  }
  std::ranges::stable_sort(ranked, {}, [&](int cell) {
    const Better better = plan.cells[cell].job.metric(metric)->better;
    const double sign = better == Better::lower ? 1 : better == Better::higher ? -1 : 0;
    return std::pair{cells[cell].failed > 0, sign * mean(cell, metric).value};
  });
  return ranked;
}

std::vector<Comparison> Analysis::comparisons(std::size_t environment, const std::string& metric) const {
  std::vector<int> present = ranking(environment, metric);
  if (present.empty()) return {};
  std::optional<int> anchor;
  if (present.size() > most_compared_in_pairs) anchor = present.front();
  if (plan.reference) anchor = static_cast<int>(environment * plan.learners.size()) + *plan.reference;
  std::ranges::sort(present);

  std::vector<Comparison> all;
  for (const int a : present) {
    for (const int b : present) {
      if (anchor ? b != anchor || a == b : a >= b) continue;
      Comparison& one = all.emplace_back(compare(sample(a, metric), *plan.cells[a].job.metric(metric),
                                                 sample(b, metric), *plan.cells[b].job.metric(metric)));
      one.a = a;
      one.b = b;
    }
  }
  decide(all, plan.reference ? all.size() : present.size() * (present.size() - 1) / 2);
  return all;
}

bool Analysis::any_failure() const {
  return std::ranges::any_of(cells, &JobSummary::failed) ||
         std::ranges::any_of(plan.cells, &Cell::has_no_winner);
}

}  // namespace metahill
