#include "metahill/prose/ranking.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/sentences.hpp"

namespace metahill {
namespace {

std::string inputs_of(const Job& job) {
  if (job.imported) return "imported";
  std::string channels = job.told.empty() ? "nothing" : fmt::to_string(fmt::join(job.told, ", "));
  if (job.practice == 0) return channels;
  return fmt::format("{}; {} practice moves", channels, fmt::group_digits(job.practice));
}

std::vector<Metric> columns_on(const Plan& plan, std::size_t environment) {
  std::vector<Metric> columns;
  const auto add = [&](auto metric_of) {
    for (const Cell& cell : plan.cells_on(environment)) {
      const Metric* metric = metric_of(cell.job);
      if (metric == nullptr || std::ranges::count(columns, metric->name, &Metric::name) > 0) continue;
      columns.push_back(*metric);
      return;
    }
  };
  add([](const Job& job) { return job.metric(job.headline); });
  add([](const Job& job) { return job.evaluated_headline(); });
  add([](const Job& job) { return job.metric(job.aside); });
  return columns;
}

RankingRow row_of(const Analysis& analysis, int cell, const std::vector<Metric>& columns) {
  const Job& job = analysis.plan.cells[cell].job;
  RankingRow row{.cell = cell,
                 .applicable = analysis.plan.cells[cell].applicable,
                 .runs = analysis.cells[cell].runs,
                 .failed = analysis.cells[cell].failed,
                 .inputs = inputs_of(job)};
  for (const Metric& metric : columns)
    row.means.push_back(job.metric(metric.name) != nullptr ? analysis.mean(cell, metric.name) : Estimate{});
  return row;
}

}  // namespace

std::string figure_of(const Estimate& mean, int runs) {
  if (mean.count == 0 || mean.count == runs) return rounded(mean);
  return fmt::format("{} ({} run{})", rounded(mean), mean.count, mean.count == 1 ? "" : "s");
}

Ranking::Ranking(const Analysis& analysis, std::size_t environment)
    : columns(columns_on(analysis.plan, environment)) {
  if (!columns.empty()) metric = columns.front();
  ranked = analysis.ranking(environment, metric.name);
  comparisons = analysis.comparisons(environment, metric.name);
  for (const int cell : ranked) {
    RankingRow row = row_of(analysis, cell, columns);
    const bool ties = !rows.empty() && tied(rows.back().means[0].value, row.means[0].value) &&
                      (rows.back().failed > 0) == (row.failed > 0);
    if (metric.better != Better::neither)
      row.place = ties ? rows.back().place : static_cast<int>(rows.size()) + 1;
    rows.push_back(std::move(row));
  }
  for (const Cell& cell : analysis.plan.cells_on(environment)) {
    const int index = analysis.plan.index_of(cell);
    if (std::ranges::count(ranked, index) == 0) rows.push_back(row_of(analysis, index, columns));
  }
  sentences = sentences_on(analysis, *this);
}

std::string Ranking::caption() const {
  constexpr std::array directions{"; lower is better", "; higher is better", ""};
  std::string text = metric.meaning + directions.at(static_cast<std::size_t>(metric.better));
  if (metric.from == Metric::From::late_mean && columns.back().from == Metric::From::mean)
    text += fmt::format("; {} is over the whole run", columns.back().name);
  return text;
}

std::vector<RankingRow> Ranking::leading(std::size_t most) const {
  std::vector<RankingRow> shown;
  for (const RankingRow& row : rows) {
    if (shown.size() < (row.failed > 0 ? 2 * most : most)) shown.push_back(row);
  }
  return shown;
}

}  // namespace metahill
