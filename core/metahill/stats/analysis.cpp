#include "metahill/stats/analysis.hpp"

#include "metahill/stats/significance.hpp"

namespace metahill {

Analysis::Analysis(const Results& stored) : results(stored), plan(stored.plan()) {
  for (const Cell& cell : plan.cells) cells.emplace_back(results, cell.job, plan.seeds);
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
    const auto index = static_cast<int>(&cell - plan.cells.data());
    if (cell.job.metric(metric) != nullptr && !sample(index, metric).values.empty()) ranked.push_back(index);
  }
  std::ranges::stable_sort(ranked, {}, [&](int cell) {
    const Better better = plan.cells[cell].job.metric(metric)->better;
    const double sign = better == Better::lower ? 1 : better == Better::higher ? -1 : 0;
    return std::pair{cells[cell].failed > 0, sign * mean(cell, metric).value};
  });
  return ranked;
}

std::size_t Analysis::family_size(std::size_t learners) const {
  return plan.reference ? learners - 1 : learners * (learners - 1) / 2;
}

std::vector<Comparison> Analysis::comparisons(std::size_t environment, const std::string& metric) const {
  std::vector<int> present = ranking(environment, metric);
  if (present.empty()) return {};
  std::optional<int> anchor;
  if (present.size() > most_compared_in_pairs) anchor = present.front();
  if (plan.reference) anchor = static_cast<int>(environment * plan.learners.size()) + *plan.reference;
  std::ranges::sort(present);

  std::vector<Comparison> all;
  std::vector<double> p_values;
  for (const int a : present) {
    for (const int b : present) {
      if (anchor ? b != anchor || a == b : a >= b) continue;
      const std::vector<double> differences = paired_differences(sample(a, metric), sample(b, metric));
      const double above = probability_above(sample(a, metric).values, sample(b, metric).values);
      const bool lower = plan.cells[a].job.metric(metric)->better == Better::lower;
      all.push_back({a, b, static_cast<int>(differences.size()), mean_estimate(differences),
                     p_values.emplace_back(sign_flip_p(differences)), 1, lower ? 1 - above : above});
    }
  }
  const std::vector<double> adjusted = holm(p_values, family_size(present.size()));
  for (std::size_t i = 0; i < all.size(); ++i) all[i].p_adjusted = adjusted[i];
  return all;
}

std::vector<Overall> Analysis::overall() const {
  std::vector<Overall> all(plan.learners.size());
  std::vector<std::vector<std::vector<double>>> scores(plan.learners.size());
  int environments = 0;
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    const Job* job = plan.any_job_on(e);
    if (job == nullptr || job->metric(job->headline)->better == Better::neither) continue;
    const std::vector<int> ranked = ranking(e, job->headline);
    if (ranked.empty()) continue;
    const auto [least, most] =
        std::ranges::minmax(ranked, {}, [&](int cell) { return mean(cell, job->headline).value; });
    const bool lower = job->metric(job->headline)->better == Better::lower;
    const double best = mean(lower ? least : most, job->headline).value;
    const double worst = mean(lower ? most : least, job->headline).value;
    if (best == worst) continue;
    ++environments;
    for (const int cell : ranked) {
      const int learner = plan.cells[cell].learner;
      std::vector<double>& own =
          scores[learner].emplace_back(cells[cell].failed, 0.0);  // a failed run scores 0
      for (const double value : sample(cell, job->headline).values)
        own.push_back((value - worst) / (best - worst));
      all[learner] = {learner, all[learner].environments + 1, all[learner].runs + cells[cell].runs,
                      all[learner].failed + cells[cell].failed};
    }
  }
  std::erase_if(all, [&](const Overall& one) { return environments < 2 || one.environments < environments; });
  for (Overall& one : all) one.score = interquartile_estimate(scores[one.learner]);
  std::ranges::stable_sort(all, std::greater(), [](const Overall& one) { return one.score.value; });
  return all;
}

bool Analysis::any_failure() const {
  const auto no_winner = [](const Cell& cell) {
    return cell.tuning && cell.tuning->decided && !cell.tuning->winner;
  };
  return std::ranges::any_of(cells, &JobSummary::failed) || std::ranges::any_of(plan.cells, no_winner);
}

}  // namespace metahill
