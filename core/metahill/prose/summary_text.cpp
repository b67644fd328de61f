#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/ranking.hpp"

namespace metahill {
namespace {

constexpr std::size_t most_rows = 30;

std::string aligned(const std::vector<Texts>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Texts& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Texts& row : rows) {
    for (std::size_t i = 0; i + 1 < row.size(); ++i) text += fmt::format("  {:<{}}", row[i], widths[i]);
    text += "  " + row.back() + "\n";
  }
  return text;
}

std::string environment_text(const Analysis& analysis, std::size_t environment) {
  const Plan& plan = analysis.plan;
  const Job* job = plan.any_job_on(environment);
  if (job == nullptr) return "";
  const Ranking ranking(analysis, environment);
  const Metric& metric = ranking.metric;
  const std::string second =
      job->metric("timeout_rate") != nullptr ? "timeout_rate" : job->metrics.back().name;
  std::vector<Texts> rows{{"", "learner", metric.name + " [95%]", second, "runs", "failed", "told"}};
  std::vector<int> cells = ranking.ranked;
  cells.insert(cells.end(), ranking.unranked.begin(), ranking.unranked.end());
  std::string notes;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    const int index = cells[place];
    const Cell& cell = plan.cells[index];
    if (place >= most_rows && analysis.cells[index].failed == 0) continue;
    const std::string& name = plan.learners[cell.learner].name;
    if (!cell.applicable) {
      rows.push_back({"", name, "not applicable"});
      continue;
    }
    const bool numbered = place < ranking.ranked.size() && metric.better != Better::neither;
    rows.push_back({numbered ? std::to_string(place + 1) : "", name,
                    rounded(analysis.mean(index, metric.name)),
                    cell.job.metric(second) != nullptr ? rounded(analysis.mean(index, second).value, 2) : "-",
                    std::to_string(analysis.cells[index].runs), std::to_string(analysis.cells[index].failed),
                    told(cell.job)});
    for (const std::string& note : notes_on(analysis, index))
      notes += fmt::format("  - {}: {}\n", name, note);
  }
  constexpr std::array directions{"; lower is better", "; higher is better", ""};
  std::string text = fmt::format("{}: {}{}\n{}", plan.environments[environment].name, metric.meaning,
                                 directions.at(static_cast<std::size_t>(metric.better)), aligned(rows));
  if (cells.size() >= rows.size())
    text += fmt::format("  ... and {} more; see `metahill export`\n", cells.size() + 1 - rows.size());
  for (const std::string& sentence : ranking.sentences) text += "  " + sentence + "\n";
  return text + notes + "\n";
}

}  // namespace

std::string summary_text(const Analysis& analysis) {
  std::string text;
  for (std::size_t e = 0; e < analysis.plan.environments.size(); ++e) text += environment_text(analysis, e);
  return text;
}

}  // namespace metahill
