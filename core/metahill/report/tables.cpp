#include "metahill/report/tables.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/notes.hpp"

namespace metahill {
namespace {

using block::entry;
using block::number;

constexpr std::size_t most_rows = 500;

/// The first `most_rows`; the table says so if that is not all.
template <class Item>
std::span<const Item> rows_for(Json& table, const std::vector<Item>& items) {
  if (items.size() > most_rows)
    table["notes"].push_back(fmt::format("These are the first {} of {} rows; `metahill export` has all.",
                                         most_rows, items.size()));
  return std::span(items).first(std::min(items.size(), most_rows));
}

Json with_detail(Json made, const std::string& detail) {
  if (!detail.empty()) made["detail"] = detail;
  return made;
}

std::string failed_runs(int failed) {
  return failed == 0 ? "" : fmt::format("{} run{} failed", failed, failed == 1 ? "" : "s");
}

Json mean_entry(const Cast& cast, int cell, const std::string& metric) {
  const Estimate& mean = cast.analysis.mean(cell, metric);
  return number(figure_of(mean, cast.analysis.cells[cell].runs), mean.value);
}

/// A cell's headline figure, in bold if none on its environment is better.
Json headline_entry(const Cast& cast, int cell, std::span<const int> ranked) {
  const Job& job = cast.plan.cells[cell].job;
  if (!cast.plan.cells[cell].applicable) return entry("not applicable", "quiet");
  const Estimate& mean = cast.analysis.mean(cell, job.headline);
  const int failed = cast.analysis.cells[cell].failed;
  Json made = with_detail(mean_entry(cast, cell, job.headline), failed_runs(failed));
  const bool ranks = ranked.size() > 1 && job.metric(job.headline)->better != Better::neither;
  if (ranks && failed == 0 && tied(mean.value, cast.analysis.mean(ranked[0], job.headline).value))
    made["tone"] = "best";
  return made;
}

std::string headline_on(const Plan& plan, std::size_t environment) {
  const Job* job = plan.any_job_on(environment);
  return job != nullptr ? job->headline : "";
}

/// A row for each learner: its win rate, and its figure on each of the first `environments`.
Json learners_table(const Cast& cast, std::size_t environments) {
  const Plan& plan = cast.plan;
  std::vector<Overall> rows = cast.analysis.overall();
  const bool rated = rows.size() > 1;
  std::vector<bool> listed(plan.learners.size());
  for (const Overall& row : rows) listed[row.learner] = true;
  for (int learner = 0; environments > 0 && learner < std::ssize(listed); ++learner) {
    if (!listed[learner]) rows.push_back({.learner = learner});
  }
  if (!rated && environments == 0) return {};

  Texts columns{"Learner"};
  if (rated) columns.emplace_back("Win rate");
  std::vector<std::vector<int>> ranked;
  for (std::size_t e = 0; e < environments; ++e) {
    columns.push_back(fmt::format("{}: {}", plan.environments[e].title, headline_on(plan, e)));
    ranked.push_back(cast.ranked(e));
  }
  Json table = block::table(environments > 0 ? "Learners by environments" : "Win rates", columns);
  if (environments > 0) table["notes"].push_back("Means, with 95% intervals; the best is in bold.");
  if (rated) {
    table["notes"].push_back(
        "The win rate is the share of the other learners that it beats on the same seed, averaged over the "
        "environments. A tie counts half, and a failed run loses.");
  }
  for (const Overall& one : rows_for(table, rows)) {
    Json row = Json::array({cast.entry(one.learner)});
    if (rated) row.push_back(number(one.score));
    for (std::size_t e = 0; e < environments; ++e)
      row.push_back(
          headline_entry(cast, static_cast<int>(e * plan.learners.size()) + one.learner, ranked[e]));
    table["rows"].push_back(std::move(row));
  }
  return table;
}

/// A row for each environment, with every learner if they are few, and else the best.
Json environments_table(const Cast& cast) {
  constexpr int most_columns = 8;
  const Plan& plan = cast.plan;
  const auto learners = static_cast<int>(plan.learners.size());
  const bool all = learners <= most_columns;
  Texts columns{"Environment"};
  for (int learner = 0; all && learner < learners; ++learner) columns.push_back(cast.label(learner));
  if (!all) columns.insert(columns.end(), {"Best learner", "Its mean"});
  Json table = block::table("Every environment", columns, 20);
  table["notes"].push_back("Means, with 95% intervals; the best is in bold.");
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    const std::vector<int> ranked = cast.ranked(e);
    Json row = Json::array({with_detail(entry(plan.environments[e].title), headline_on(plan, e))});
    for (int learner = 0; all && learner < learners; ++learner)
      row.push_back(headline_entry(cast, static_cast<int>(e) * learners + learner, ranked));
    if (!all) row.push_back(ranked.empty() ? entry("") : cast.entry(ranked[0]));
    if (!all) row.push_back(ranked.empty() ? entry("") : headline_entry(cast, ranked[0], ranked));
    table["rows"].push_back(std::move(row));
  }
  return table;
}

/// Each with the better learner first, and those that are closest in the ranking before the others.
std::vector<Comparison> neighbours_first(const Ranking& ranking) {
  std::map<int, std::size_t> places;
  for (const int cell : ranking.ranked) places.emplace(cell, places.size());
  std::vector<Comparison> all;
  for (const Comparison& one : ranking.comparisons)
    all.push_back(places[one.a] < places[one.b] ? one : one.reversed());
  std::ranges::sort(all, {}, [&](const Comparison& one) {
    return std::pair(places[one.b] - places[one.a], places[one.a]);
  });
  return all;
}

Json significance_entry(const Comparison& one) {
  if (one.established()) return entry("significant", "good");
  if (one.tie()) return entry("a tie", "quiet");
  const std::optional<int> seeds = one.seeds_needed();
  return with_detail(entry("not significant", "warn"),
                     seeds ? fmt::format("would need about {} seeds", fmt::group_digits(*seeds)) : "");
}

}  // namespace

Json ranking_table(const Cast& cast, const Ranking& ranking) {
  Texts columns{"#", "Learner"};
  Texts meanings;
  for (const Metric& metric : ranking.columns) {
    columns.push_back(metric.name);
    meanings.push_back(
        fmt::format("{}: {}.", metric.name, meanings.empty() ? ranking.caption() : metric.meaning));
  }
  Json table = block::table("Ranking", columns, Cast::colours);
  table["notes"].push_back("Means, with 95% intervals. Under each learner are its inputs.");
  for (const std::string& meaning : meanings) table["notes"].push_back(meaning);
  const std::vector<RankingRow> rows = ranking.leading(most_rows);
  if (rows.size() < ranking.rows.size())
    table["notes"].push_back(fmt::format("These are {} of {} learners; `metahill export` has all.",
                                         rows.size(), ranking.rows.size()));
  for (const RankingRow& one : rows) {
    Json row = Json::array({one.place > 0 ? number(fmt::to_string(one.place), one.place) : entry(""),
                            with_detail(cast.entry(one.cell), one.inputs)});
    for (std::size_t column = 0; column < ranking.columns.size(); ++column) {
      if (!one.applicable) {
        row.push_back(entry(column == 0 ? "not applicable" : "", "quiet"));
        continue;
      }
      const Estimate& mean = one.means[column];
      const bool aside = column > 0 && ranking.columns[column].name == cast.plan.cells[one.cell].job.aside;
      row.push_back(with_detail(number(aside ? rounded(mean.value) : one.figure(column), mean.value),
                                column == 0 ? failed_runs(one.failed) : ""));
    }
    if (one.place == 1 && rows.size() > 1) row[2]["tone"] = "best";
    table["rows"].push_back(std::move(row));
  }
  return table;
}

Json ranking_notes(const Cast& cast, const Ranking& ranking) {
  // The names are listed with commas between.
  const auto name_of = [&](int cell) {
    const std::string& label = cast.label(cell);
    return label.find(',') == std::string::npos ? label : fmt::format("[{}]", label);
  };
  Json items = Json::array();
  for (const Note& note : notes_on(cast.analysis, ranking.leading(most_rows)))
    items.push_back({{"who", note.who(name_of)}, {"text", note.text}});
  return {{"kind", "notes"}, {"items", items}};
}

Json differences_table(const Cast& cast, const Ranking& ranking) {
  Json table = block::table("Differences in " + ranking.metric.name,
                            {"Learner", "Against", "Difference", "p", "Adjusted p", "Verdict"}, 8);
  table["notes"].push_back(
      "A difference is significant if its adjusted p is below 0.05. Its interval is at 95%, or as much more "
      "as it "
      "takes to exclude 0 only then.");
  const std::vector<Comparison> comparisons = neighbours_first(ranking);
  for (const Comparison& one : rows_for(table, comparisons)) {
    const std::string level =
        fmt::format("{:.5g}% interval{}", 100 * one.confidence, one.paired ? "" : ", unpaired");
    const bool usual = level == "95% interval";
    const auto p_entry = [](double p) { return number(p < 1e-15 ? "< 1e-15" : fmt::format("{:.2g}", p), p); };
    table["rows"].push_back(Json::array({cast.entry(one.a), cast.entry(one.b),
                                         with_detail(number(one.difference), usual ? "" : level),
                                         p_entry(one.p), p_entry(one.p_adjusted), significance_entry(one)}));
  }
  return table;
}

Json metrics_table(const Cast& cast, const Ranking& ranking, std::size_t environment) {
  const Texts metrics = cast.analysis.metrics_on(environment);
  Texts columns{"Learner"};
  columns.insert(columns.end(), metrics.begin(), metrics.end());
  Json table = block::table("Means, with 95% intervals", columns);
  Texts meanings(metrics.size());
  for (const int cell : rows_for(table, ranking.ranked)) {
    Json row = Json::array({cast.entry(cell)});
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      const Metric* metric = cast.plan.cells[cell].job.metric(metrics[i]);
      row.push_back(metric != nullptr ? mean_entry(cast, cell, metric->name) : entry(""));
      if (metric != nullptr) meanings[i] = fmt::format("{}: {}.", metric->name, metric->meaning);
    }
    table["rows"].push_back(std::move(row));
  }
  table["notes"].push_back(fmt::to_string(fmt::join(meanings, " ")));
  return table;
}

block::Blocks tables_across_environments(const Cast& cast) {
  constexpr std::size_t most_columns = 4;
  const std::size_t environments = cast.plan.environments.size();
  if (environments <= most_columns) return block::Blocks(1, learners_table(cast, environments));
  block::Blocks tables{learners_table(cast, 0), environments_table(cast)};
  std::erase(tables, Json());
  return tables;
}

Json verdict_entry(const Verdict& verdict) {
  return entry(verdict.word(), verdict.holds ? "good" : verdict.fails() ? "bad" : "warn");
}

Json claims_table(std::span<const Verdict> verdicts) {
  const bool sourced =
      std::ranges::any_of(verdicts, [](const Verdict& one) { return !one.expectation->source.empty(); });
  Texts columns{"Verdict", "Claim", "Measured"};
  if (sourced) columns.emplace_back("The source says");
  Json table = block::table("Claims", columns, verdicts.size());
  for (const Verdict& verdict : verdicts) {
    const Expectation& claim = *verdict.expectation;
    Json row = Json::array(
        {verdict_entry(verdict),
         with_detail(entry(verdict.claim), verdict.claim == verdict.test ? "" : verdict.test),
         with_detail(number(verdict.figure(), verdict.measured.value), verdict.holds ? "" : claim.reason)});
    if (sourced)
      row.push_back(claim.source.empty() ? entry("no figure; the bound is ours", "quiet")
                                         : with_detail(entry(claim.source), verdict.basis()));
    table["rows"].push_back(std::move(row));
  }
  return table;
}

}  // namespace metahill
