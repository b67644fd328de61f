#include "metahill/export/export.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/notes.hpp"
#include "metahill/stats/curves.hpp"
#include "metahill/stats/verdicts.hpp"

namespace metahill {
namespace {

using Item = TableWriter::Item;

Item whole(std::int64_t number) { return number; }

struct Exporter {
  const Results& results;
  TableWriter& out;
  bool every_episode;
  const Plan& plan = results.plan();

  [[nodiscard]] const std::string& environment(const Cell& cell) const {
    return plan.environments[cell.environment].name;
  }
  [[nodiscard]] const std::string& learner(const Cell& cell) const {
    return plan.learners[cell.learner].name;
  }

  /// Begins a table with a further column for each name that any job has, and returns those names.
  template <class NamesOf>
  Texts begin_with_union(Texts columns, NamesOf names_of) {
    const auto fixed = std::ssize(columns);
    for (const Cell& cell : plan.cells) {
      for (const std::string& name : names_of(cell.job)) {
        if (std::count(columns.begin() + fixed, columns.end(), name) == 0) columns.push_back(name);
      }
    }
    out.begin(columns);
    return {columns.begin() + fixed, columns.end()};
  }

  template <class Visit>
  void for_each_run(Detail detail, Visit visit) {
    for (const Cell& cell : plan.cells) {
      results.for_each_run(cell.job, plan.seeds, detail, [&](const Run& run) {
        out.lead({environment(cell), learner(cell), whole(run.seed)});
        visit(cell.job, run);
      });
    }
  }

  void summary() {
    out.begin({"environment", "learner", "metric", "runs", "failed", "mean", "ci_low", "ci_high", "median",
               "told", "practice", "notes"});
    const Analysis analysis(results);
    for (int index = 0; index < std::ssize(plan.cells); ++index) {
      const Cell& cell = plan.cells[index];
      const JobSummary& own = analysis.cells[index];
      const std::string notes = notes_text(analysis, index);
      const std::string channels = fmt::to_string(fmt::join(cell.job.told, " "));
      out.lead({environment(cell), learner(cell)});
      if (const Job* other = plan.any_job_on(cell.environment); !cell.applicable && other != nullptr) {
        out.row({other->headline, whole(0), whole(0), no_value, no_value, no_value, no_value, "", whole(0),
                 notes});
      }
      for (std::size_t i = 0; i < own.means.size(); ++i) {
        const std::string& metric = cell.job.metrics[i].name;
        out.row({metric, whole(own.runs), whole(own.failed), own.means[i].value, own.means[i].low,
                 own.means[i].high, median(own.samples[i].values), channels, whole(cell.job.practice),
                 metric == cell.job.headline ? std::string_view(notes) : ""});
      }
    }
  }

  void runs() {
    const Texts metrics =
        begin_with_union({"environment", "learner", "seed", "status", "total_steps"}, [](const Job& job) {
          Texts names;
          for (const Metric& metric : job.metrics) names.push_back(metric.name);
          return names;
        });
    for_each_run(Detail::metrics, [&](const Job& job, const Run& run) {
      std::vector<Item> row{name_of(run.status), run.total_steps};
      for (const std::string& name : metrics)
        row.emplace_back(job.metric(name) != nullptr ? run.metrics[job.index_of(name)] : no_value);
      out.row(row);
    });
  }

  void failures() {
    out.begin({"environment", "learner", "seed", "status", "cause"});
    for_each_run(Detail::metrics, [&](const Job&, const Run& run) {
      if (run.status != Status::ok) out.row({name_of(run.status), run.message});
    });
  }

  void episodes() {
    const Texts series = begin_with_union({"environment", "learner", "seed", "episode", "steps", "outcome"},
                                          [](const Job& job) { return job.series; });
    for_each_run(Detail::episodes, [&](const Job& job, const Run& run) {
      std::vector<Item> row(3 + series.size(), no_value);
      std::vector<std::size_t> columns;
      for (const std::string& name : job.series)
        columns.push_back(3 + (std::ranges::find(series, name) - series.begin()));
      for (std::size_t i = 0; i < run.episodes.size(); ++i) {
        row[0] = static_cast<std::int64_t>(i + 1);
        row[1] = whole(run.episodes[i].steps());
        row[2] = name_of(run.episodes[i].outcome());
        for (std::size_t k = 0; k < columns.size(); ++k) row[columns[k]] = run.series[i * columns.size() + k];
        out.row(row);
      }
    });
  }

  void curves() {
    out.begin({"environment", "learner", "phase", "series", "runs", "failed", "episode", "last_episode",
               "mean", "ci_low", "ci_high"});
    for (const Cell& cell : plan.cells) {
      const int failed = JobSummary(results, cell.job, plan.seeds).failed;
      for (const Curve& curve :
           curves_of(results, cell.job, every_episode ? cell.job.episodes : points_for(plan))) {
        out.lead({environment(cell), learner(cell), curve.evaluation ? "evaluation" : "training", curve.name,
                  whole(curve.runs + failed), whole(failed)});
        for (std::size_t i = 0; i < curve.bins.size(); ++i) {
          out.row({whole(curve.bins[i].first), whole(curve.bins[i].last), curve.points[i].value,
                   curve.points[i].low, curve.points[i].high});
        }
      }
    }
  }

  void survival() {
    out.begin({"environment", "learner", "steps", "share_unfinished"});
    for (const Cell& cell : plan.cells) {
      out.lead({environment(cell), learner(cell)});
      for (const Survival::Step& step : survival_of(results, cell.job))
        out.row({whole(step.time), step.share});
    }
  }

  void comparisons() {
    out.begin({"environment", "metric", "learner_a", "learner_b", "difference", "ci_low", "ci_high",
               "p_adjusted", "p", "probability_of_improvement", "pairs", "failed_a", "failed_b"});
    const Analysis analysis(results);
    for (std::size_t e = 0; e < plan.environments.size(); ++e) {
      for (const std::string& metric : analysis.metrics_on(e)) {
        out.lead({plan.environments[e].name, metric});
        for (const Comparison& one : analysis.comparisons(e, metric)) {
          out.row({learner(plan.cells[one.a]), learner(plan.cells[one.b]), one.difference.value,
                   one.difference.low, one.difference.high, one.p_adjusted, one.p, one.improvement,
                   whole(one.pairs), whole(analysis.cells[one.a].failed),
                   whole(analysis.cells[one.b].failed)});
        }
      }
    }
  }

  void overall() {
    out.begin({"learner", "environments", "runs", "failed", "interquartile_mean", "ci_low", "ci_high"});
    for (const auto& [index, environments, count, failed, score] : Analysis(results).overall()) {
      out.row({plan.learners[index].name, whole(environments), whole(count), whole(failed), score.value,
               score.low, score.high});
    }
  }

  void tuning() {
    out.begin({"environment", "learner", "metric", "setting", "runs", "failed", "mean", "ci_low", "ci_high",
               "winner"});
    for (const Cell& cell : plan.cells) {
      if (!cell.tuning) continue;
      out.lead({environment(cell), learner(cell), cell.tuning->metric});
      for (int i = 0; i < std::ssize(cell.tuning->candidates); ++i) {
        const Candidate& candidate = cell.tuning->candidates[i];
        const JobSummary trial(results, candidate.trial, candidate.seeds);
        const Estimate& estimate = trial.means[candidate.trial.index_of(cell.tuning->metric)];
        out.row({label_of(candidate.values), whole(trial.runs), whole(trial.failed), estimate.value,
                 estimate.low, estimate.high, whole(cell.tuning->winner == i ? 1 : 0)});
      }
    }
  }

  void weights() {
    out.begin({"environment", "learner", "seed", "field", "goal", "row", "column", "value"});
    const Job* laid_out = nullptr;
    std::vector<FieldLayout> layout;
    for_each_run(Detail::state, [&](const Job& job, const Run& run) {
      if (std::exchange(laid_out, &job) != &job) layout = results.layout(job);
      std::span<const float> rest = run.state;
      for (const FieldLayout& field : layout) {
        if (field.size > rest.size()) return;
        for (std::size_t i = 0; field.learned && i < field.size; ++i) {
          const auto [goal, row, column] = labels_at(field, i);
          out.row({field.name, goal, row, column, rest[i]});
        }
        rest = rest.subspan(field.size);
      }
    });
  }

  void claims() {
    out.begin({"claim", "source", "basis", "test", "measured", "ci_low", "ci_high", "verdict"});
    const Analysis analysis(results);
    for (const Verdict& one : judge(analysis)) {
      out.row({one.claim, one.expectation->source, one.basis(), one.test, one.measured.value,
               one.measured.low, one.measured.high, one.word()});
    }
  }
};

constexpr std::array<std::pair<const char*, void (Exporter::*)()>, 11> exporters{
    {{"summary", &Exporter::summary},
     {"runs", &Exporter::runs},
     {"episodes", &Exporter::episodes},
     {"curves", &Exporter::curves},
     {"comparisons", &Exporter::comparisons},
     {"tuning", &Exporter::tuning},
     {"weights", &Exporter::weights},
     {"survival", &Exporter::survival},
     {"overall", &Exporter::overall},
     {"claims", &Exporter::claims},
     {"failures", &Exporter::failures}}};

}  // namespace

Texts table_names() {
  Texts names;
  for (const auto& exporter : exporters) names.emplace_back(exporter.first);
  return names;
}

void export_table(const Results& results, const std::string& name, TableWriter& out, bool every_episode) {
  for (const auto& [own, write] : exporters) {
    if (own != name) continue;
    (Exporter{results, out, every_episode}.*write)();
    return out.end();
  }
  throw InputError(fmt::format("there is no table '{}'; {}", name, suggest(name, table_names())));
}

std::array<std::string, 3> labels_at(const FieldLayout& field, std::size_t index) {
  const auto at_least_one = [](std::size_t count) { return std::max<std::size_t>(count, 1); };
  const std::size_t per_goal = at_least_one(field.size / at_least_one(field.goals.size()));
  const std::size_t columns =
      field.columns.empty() ? at_least_one(per_goal / at_least_one(field.rows.size())) : field.columns.size();
  const auto label = [](const Texts& names, std::size_t at, std::size_t count) {
    return at < names.size() ? names[at] : count > 1 ? std::to_string(at + 1) : "";
  };
  return {label(field.goals, index / per_goal, 1),
          label(field.rows, index % per_goal / columns, per_goal / columns),
          label(field.columns, index % columns, columns)};
}

}  // namespace metahill
