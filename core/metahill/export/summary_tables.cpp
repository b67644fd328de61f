#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/export/cell_table.hpp"
#include "metahill/export/tables.hpp"
#include "metahill/prose/notes.hpp"
#include "metahill/stats/curves.hpp"
#include "metahill/stats/verdicts.hpp"

namespace metahill::tables {
namespace {

using Item = TableSink::Item;

void write_curves(const Results& results, TableSink& out, int points) {
  const Plan& plan = results.plan();
  CellTable table(plan, out,
                  {"phase", "series", "runs", "failed", "episode", "last_episode", "mean", "ci_low",
                   "ci_high", "count", "step", "last_step"});
  for (const Cell& cell : plan.cells) {
    const int failed = JobSummary(results, cell.job, last_seed(plan, cell.job)).failed;
    for (const Curve& curve : curves_of(results, cell.job, points)) {
      table.select(cell, {curve.evaluation ? "evaluation" : "training", curve.name,
                          whole(curve.runs + failed), whole(failed)});
      for (std::size_t i = 0; i < curve.bins.size(); ++i) {
        const Estimate& point = curve.points[i];
        std::array<Item, 2> episodes{curve.bins[i].first, curve.bins[i].last};
        std::array<Item, 2> steps;
        if (curve.in_steps) std::swap(episodes, steps);
        out.row({episodes[0], episodes[1], point.value, point.low, point.high, whole(point.count), steps[0],
                 steps[1]});
      }
    }
  }
}

std::vector<Item> row_of(const Analysis& analysis, const Comparison& one) {
  const auto learner = [&](int cell) -> Item {
    return analysis.plan.learners[analysis.plan.cells[cell].learner].name;
  };
  const std::optional<int> seeds = one.established() ? std::nullopt : one.seeds_needed();
  return {learner(one.a),
          learner(one.b),
          one.difference.value,
          one.difference.low,
          one.difference.high,
          one.p_adjusted,
          one.p,
          one.improvement,
          whole(one.paired ? one.difference.count : 0),
          whole(analysis.cells[one.a].failed),
          whole(analysis.cells[one.b].failed),
          one.established(),
          one.confidence,
          one.paired,
          one.established() ? no_value : one.detectable(),
          seeds ? whole(*seeds) : Item()};
}

}  // namespace

void summary(const Results& results, TableSink& out) {
  const Analysis analysis(results);
  const Plan& plan = analysis.plan;
  CellTable table(plan, out,
                  {"metric", "runs", "failed", "mean", "ci_low", "ci_high", "median", "told", "practice",
                   "notes", "count"});
  for (int index = 0; index < std::ssize(plan.cells); ++index) {
    const Cell& cell = plan.cells[index];
    const JobSummary& own = analysis.cells[index];
    const std::string notes = notes_text(analysis, index);
    const std::string channels = fmt::to_string(fmt::join(cell.job.told, " "));
    table.select(cell);
    if (const Job* other = plan.any_job_on(cell.environment); !cell.applicable && other != nullptr) {
      out.row({other->headline, whole(0), whole(0), no_value, no_value, no_value, no_value, "", whole(0),
               notes, whole(0)});
    }
    for (std::size_t i = 0; i < own.means.size(); ++i) {
      const std::string& metric = cell.job.metrics[i].name;
      const Estimate& mean = own.means[i];
      const std::string gap = mean.count < own.runs - own.failed
                                  ? fmt::format("Only {} of {} runs have a value.", mean.count, own.runs)
                                  : "";
      out.row({metric, whole(own.runs), whole(own.failed), mean.value, mean.low, mean.high,
               median(own.samples[i].values), channels, whole(cell.job.practice),
               metric == cell.job.headline ? notes : gap, whole(mean.count)});
    }
  }
}

void curves(const Results& results, TableSink& out) {
  write_curves(results, out, points_for(results.plan()));
}

void curves_by_episode(const Results& results, TableSink& out) { write_curves(results, out, each_episode); }

void survival(const Results& results, TableSink& out) {
  CellTable table(results.plan(), out, {"steps", "share_unfinished"});
  for (const Cell& cell : results.plan().cells) {
    table.select(cell);
    for (const Survival::Step& step : survival_of(results, cell.job)) out.row({whole(step.time), step.share});
  }
}

void comparisons(const Results& results, TableSink& out) {
  const Analysis analysis(results);
  const Plan& plan = analysis.plan;
  const SweptColumns of_environments(plan.environments);
  const SweptColumns of_learners(plan.learners);
  Texts columns{"environment", "metric",     "learner_a",   "learner_b",   "difference",
                "ci_low",      "ci_high",    "p_adjusted",  "p",           "probability_of_improvement",
                "pairs",       "failed_a",   "failed_b",    "established", "confidence",
                "paired",      "detectable", "seeds_needed"};
  columns = joined_names(columns, of_environments.names(columns, "environment_"));
  for (const char* side : {"_a", "_b"})
    columns = joined_names(columns, of_learners.names(columns, "learner_", side));
  out.begin(columns);
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    for (const std::string& metric : analysis.metrics_on(e)) {
      out.repeat(std::array<Item, 2>{plan.environments[e].name, metric}, {});
      for (const Comparison& one : analysis.comparisons(e, metric)) {
        std::vector<Item> row = row_of(analysis, one);
        of_environments.append_values(plan.environments[e], row);
        for (const int cell : {one.a, one.b})
          of_learners.append_values(plan.learners[plan.cells[cell].learner], row);
        out.row(row);
      }
    }
  }
}

void overall(const Results& results, TableSink& out) {
  const Analysis analysis(results);
  const SweptColumns swept(analysis.plan.learners);
  const Texts columns{"learner", "environments", "runs", "failed", "win_rate", "ci_low", "ci_high"};
  out.begin(joined_names(columns, swept.names(columns, "learner_")));
  for (const auto& [index, environments, count, failed, score] : analysis.overall()) {
    const Entry& learner = analysis.plan.learners[index];
    std::vector<Item> row{learner.name, whole(environments), whole(count), whole(failed),
                          score.value,  score.low,           score.high};
    swept.append_values(learner, row);
    out.row(row);
  }
}

void tuning(const Results& results, TableSink& out) {
  CellTable table(results.plan(), out,
                  {"metric", "setting", "runs", "failed", "mean", "ci_low", "ci_high", "winner", "count"});
  for (const Cell& cell : results.plan().cells) {
    if (!cell.tuning) continue;
    table.select(cell, {cell.tuning->metric});
    for (int i = 0; i < std::ssize(cell.tuning->candidates); ++i) {
      const Candidate& candidate = cell.tuning->candidates[i];
      const JobSummary trial(results, candidate.trial, candidate.seeds);
      const Estimate& estimate = trial.means[candidate.trial.index_of(cell.tuning->metric)];
      out.row({label_of(candidate.values), whole(trial.runs), whole(trial.failed), estimate.value,
               estimate.low, estimate.high, whole(cell.tuning->winner == i ? 1 : 0), whole(estimate.count)});
    }
  }
}

void claims(const Results& results, TableSink& out) {
  out.begin({"claim", "source", "basis", "test", "measured", "ci_low", "ci_high", "verdict", "count",
             "confidence"});
  const Analysis analysis(results);
  for (const Verdict& one : judge(analysis)) {
    out.row({one.claim, one.expectation->source, one.basis(), one.test, one.measured.value, one.measured.low,
             one.measured.high, one.word(), whole(one.measured.count),
             one.comparison ? one.comparison->confidence : 1 - significance_level});
  }
}

}  // namespace metahill::tables
