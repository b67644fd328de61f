#include <utility>

#include "metahill/export/cell_table.hpp"
#include "metahill/export/export.hpp"
#include "metahill/export/tables.hpp"
#include "metahill/stats/job_summary.hpp"

namespace metahill::tables {
namespace {

using Item = TableSink::Item;

/// Begins a table with `seed` and those columns, and has `write` add each run's rows.
template <class Write>
CellTable by_run(const Results& results, TableSink& out, const Texts& columns, Detail detail, Write write) {
  const Plan& plan = results.plan();
  CellTable table(plan, out, joined_names({"seed"}, columns));
  for (const Cell& cell : plan.cells) {
    results.for_each_run(cell.job, last_seed(plan, cell.job), detail, [&](const Run& run) {
      table.select(cell, {whole(run.seed)});
      write(cell.job, run);
    });
  }
  return table;
}

void add_if_new(Texts& names, const std::string& name) {
  if (std::ranges::count(names, name) == 0) names.push_back(name);
}

/// The names of all jobs' metrics that are `wanted`, each once.
template <class Wanted>
Texts metric_names(const Plan& plan, Wanted wanted) {
  Texts names;
  for (const Cell& cell : plan.cells) {
    for (const Metric& metric : cell.job.metrics) {
      if (wanted(cell.job, metric)) add_if_new(names, metric.name);
    }
  }
  return names;
}

/// The row, followed by the job's value of each of those metrics.
std::vector<Item> with_metrics(std::vector<Item> row, const Texts& names, const Job& job,
                               const std::vector<double>& values) {
  for (const std::string& name : names)
    row.emplace_back(job.metric(name) != nullptr ? values[job.index_of(name)] : no_value);
  return row;
}

}  // namespace

void runs(const Results& results, TableSink& out) {
  const Texts metrics = metric_names(results.plan(), [](const Job&, const Metric&) { return true; });
  by_run(results, out, joined_names({"status", "total_steps"}, metrics), Detail::metrics,
         [&](const Job& job, const Run& run) {
           out.row(with_metrics({name_of(run.status), run.total_steps}, metrics, job, run.metrics));
         });
}

void failures(const Results& results, TableSink& out) {
  CellTable table =
      by_run(results, out, {"status", "cause"}, Detail::metrics, [&](const Job&, const Run& run) {
        if (run.status != Status::ok) out.row({name_of(run.status), run.message});
      });
  for (const Cell& cell : results.plan().cells) {
    if (!cell.has_no_winner()) continue;
    table.select(cell, {Item()});
    out.row({"no winner", cell.tuning->fault});
  }
}

void episodes(const Results& results, TableSink& out) {
  Texts series;
  for (const Cell& cell : results.plan().cells) {
    for (const std::string& name : cell.job.series) add_if_new(series, name);
  }
  const Texts fixed{"episode", "steps", "outcome"};
  by_run(results, out, joined_names(fixed, series), Detail::episodes, [&](const Job& job, const Run& run) {
    std::vector<Item> row(fixed.size() + series.size());
    std::vector<std::size_t> columns;
    for (const std::string& name : job.series)
      columns.push_back(fixed.size() + (std::ranges::find(series, name) - series.begin()));
    for (std::size_t i = 0; i < run.episodes.size(); ++i) {
      row[0] = static_cast<std::int64_t>(i + 1);
      row[1] = whole(run.episodes[i].steps());
      row[2] = name_of(run.episodes[i].outcome());
      for (std::size_t k = 0; k < columns.size(); ++k) row[columns[k]] = run.series[i * columns.size() + k];
      out.row(row);
    }
  });
}

void evaluations(const Results& results, TableSink& out) {
  const Texts metrics = metric_names(results.plan(), is_evaluated);
  // The first format of results knows the steps trained only from the episodes.
  by_run(results, out, joined_names({"episodes_trained", "steps_trained"}, metrics), Detail::episodes,
         [&](const Job& job, const Run& run) {
           for (const Checkpoint& copy : run.checkpoints)
             out.row(with_metrics({whole(copy.trained), copy.steps_trained}, metrics, job, copy.metrics));
         });
}

void predictions(const Results& results, TableSink& out) {
  by_run(results, out, {"row", "class", "predicted"}, Detail::episodes, [&](const Job& job, const Run& run) {
    const auto named = [&](int index) {
      return index >= 0 && index < std::ssize(job.classes) ? Item(job.classes[index]) : Item();
    };
    for (const auto& [row, correct, predicted] : run.predictions)
      out.row({whole(row), named(correct), named(predicted)});
  });
}

void weights(const Results& results, TableSink& out) {
  const Job* laid_out = nullptr;
  std::vector<FieldLayout> layout;
  by_run(results, out, {"field", "goal", "row", "column", "value"}, Detail::state,
         [&](const Job& job, const Run& run) {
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

}  // namespace metahill::tables
