#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "apps/study_options.hpp"
#include "metahill/export/export.hpp"
#include "metahill/prose/notes.hpp"
#include "metahill/prose/summary_text.hpp"
#include "metahill/results/codec.hpp"
#include "python/bindings/bindings.hpp"

namespace metahill::python {
namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// Gathers a table column by column. Every value is a double: text as its number among the column's words.
class Columns final : public TableSink {
 public:
  void begin(const Texts& names) override {
    for (const std::string& name : names) columns_.push_back({name});
  }
  void repeat(std::span<const Item> first, std::span<const Item> last) override {
    first_ = first.size();
    read(first, 0);
    read(last, columns_.size() - last.size());
  }
  void row(std::span<const Item> items) override {
    read(items, first_);
    for (Column& column : columns_) column.values.push_back(column.now);
  }
  void end() override {}

  /// For each column: its name, its kind, its values and its words.
  nb::list take() {
    nb::list all;
    for (Column& column : columns_) {
      Texts words(column.words.size());
      for (const auto& [word, number] : column.words) words[number] = word;
      all.append(nb::make_tuple(column.name, column.kind, array_from(std::move(column.values)), words));
    }
    return all;
  }

 private:
  struct Column {
    std::string name;
    const char* kind = "real";
    double now = missing;
    std::vector<double> values;
    std::map<std::string, std::size_t, std::less<>> words;

    void operator()(std::monostate /*none*/) { now = missing; }
    void operator()(double value) { now = value; }
    /// The number that the command prints: 0.1, not 0.10000000149.
    void operator()(float value) {
      std::array<char, 32> text{};
      std::from_chars(text.data(), std::to_chars(text.begin(), text.end(), value).ptr, now);
    }
    void operator()(std::int64_t value) { set("integer", static_cast<double>(value)); }
    void operator()(bool value) { set("flag", value ? 1 : 0); }
    void operator()(std::string_view word) {
      auto found = words.find(word);
      if (found == words.end()) found = words.emplace(word, words.size()).first;
      set("text", word.empty() ? missing : static_cast<double>(found->second));
    }
    void set(const char* of_kind, double value) {
      kind = of_kind;
      now = value;
    }
  };

  void read(std::span<const Item> items, std::size_t first) {
    for (std::size_t i = 0; i < items.size(); ++i) std::visit(columns_.at(first + i), items[i]);
  }

  std::vector<Column> columns_;
  std::size_t first_ = 0;
};

nb::list table(const std::filesystem::path& folder, const std::string& name, bool every_episode) {
  Columns columns;
  {
    const nb::gil_scoped_release without_gil;
    export_table(Results(folder), name, columns, every_episode);
  }
  return columns.take();
}

/// Each run's seed, and its value in each episode.
nb::dict curves(const std::filesystem::path& folder, const Plan& plan, const std::string& environment,
                const std::string& learner, std::string series) {
  const Job& job = plan.cells[find_cell(plan, environment, learner)].job;
  Texts known{"steps", "timeout", "score"};
  known.insert(known.end(), job.series.begin(), job.series.end());
  if (series.empty()) series = job.curve;
  if (std::ranges::count(known, series) == 0)
    throw InputError(fmt::format("there is no series '{}'; {}", series, suggest(series, known)));
  nb::dict runs;
  Database(folder, false).for_each_run(job, 1, last_seed(plan, job), Detail::episodes, [&](const Run& run) {
    runs[nb::int_(run.seed)] = array_from(series_of(job, run, series));
  });
  return runs;
}

/// For each learned field: its name, its labels' numbers, and each run's values by its seed.
nb::list weights(const std::filesystem::path& folder, const Plan& plan, const std::string& environment,
                 const std::string& learner) {
  const Database database(folder, false);
  const Job& job = plan.cells[find_cell(plan, environment, learner)].job;
  const std::vector<FieldLayout> layout = unpack_layout(database.layout(job));
  std::vector<nb::dict> fields(layout.size());
  database.for_each_run(job, 1, plan.seeds, Detail::state, [&](const Run& run) {
    auto next = run.state.begin();
    for (std::size_t i = 0; i < layout.size() && std::cmp_less_equal(layout[i].size, run.state.end() - next);
         next += layout[i++].size) {
      if (layout[i].learned)
        fields[i][nb::int_(run.seed)] = array_from(std::vector<float>(next, next + layout[i].size));
    }
  });
  nb::list all;
  for (std::size_t i = 0; i < layout.size(); ++i) {
    const FieldLayout& field = layout[i];
    if (!field.learned) continue;
    all.append(nb::make_tuple(
        field.name, nb::make_tuple(field.goals.size(), field.rows.size(), field.columns.size()), fields[i]));
  }
  return all;
}

std::string summary(const std::filesystem::path& folder) {
  const Results results(folder);
  const Analysis analysis(results);
  const std::vector<Verdict> verdicts = judge(analysis);
  return summary_text(analysis) + (verdicts.empty() ? "" : "Claims\n" + verdicts_text(verdicts));
}

}  // namespace

void bind_results(nb::module_& module) {
  module.def("table_names", table_names);
  module.def("table", table);
  nb::class_<Plan>(module, "Plan").def("__init__", [](Plan* self, const std::filesystem::path& folder) {
    new (self) Plan(Results(folder).plan());
  });
  module.def("curves", curves);
  module.def("weights", weights);
  module.def("summary", summary, nb::call_guard<nb::gil_scoped_release>());
  module.def("address", [](const std::filesystem::path& folder) { return Results(folder).address(); });
  module.def("failures", [](const std::filesystem::path& folder) {
    const Results results(folder);
    return cli::failures_of(Analysis(results));
  });
  module.def("open_results", [](const std::filesystem::path& folder) {
    const Results results(folder);
    return std::tuple(results.folder(), results.version(), results.plan().seeds, unfinished_note(results));
  });
}

}  // namespace metahill::python
