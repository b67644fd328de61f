#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "envs/common/classification.hpp"
#include "envs/table/encoding.hpp"
#include "envs/table/options.hpp"
#include "envs/table/split.hpp"
#include "metahill/api/cache.hpp"

namespace metahill::table {
namespace {

struct Tables {
  std::shared_ptr<const Table> training, test;
};

Tables read_tables(const Parameters& parameters, Cache& cache) {
  std::string how;
  for (const Parameter& parameter : reading_parameters())
    how += to_text(parameters.at(parameter.name)) + "\n";
  const auto cached = [&](const char* key, auto read) {
    try {
      how += parameters.text(key) + "\n";
      return cache.prepare<Table>(how, [&] { return read(parameters.text(key), read_options(parameters)); });
    } catch (const InputError& error) {
      throw ParameterError(key, error.what());
    }
  };
  Tables tables{cached("file", read_table)};
  if (!parameters.text("test_file").empty()) {
    tables.test = cached("test_file", [&](const auto& file, const auto& options) {
      return read_test_table(file, options, *tables.training);
    });
  }
  return tables;
}

void check_split(const Parameters& parameters, const Tables& tables) {
  const int folds = parameters.integer("folds");
  double splittable = 0;
  for (const std::size_t count : tables.training->class_counts())
    splittable += count > 1 ? static_cast<double>(count) : 0;
  if (folds == 1 || (folds > 0 && tables.test) || folds > splittable) {
    throw ParameterError("folds", fmt::format("give 2 to {} folds, and no `test_file`", splittable));
  }
  if (!tables.test && folds == 0 && parameters.real("test") > 0 && parameters.real("test") * splittable < 1) {
    throw ParameterError("test", "that share holds out no row of so small a table; raise it, or give 0");
  }
  if (tables.training->rows() > static_cast<std::size_t>(parameters.integer("max_steps"))) {
    throw ParameterError("max_steps",
                         fmt::format("an epoch has up to {} steps, one for each row, so it would time out",
                                     tables.training->rows()));
  }
}

/// A table of the user's. All runs share its values; each has a split and an encoding of its own.
class TableWorld final : public Classification {
 public:
  static AboutEnvironment about() {
    std::vector<Parameter> parameters{
        Parameter::file("file", "CSV, TSV, ARFF or LIBSVM").required(),
        Parameter::real("test", 0.3, "the share of each class that is held out").within(0, 0.95),
        Parameter::integer("folds", 0,
                           "cross-validate instead: seeds 1 to k are the k folds, the next k another deal")
            .within(0, 1e6),
        Parameter::file("test_file", "held-out rows instead, matched by column name; tuning never sees them"),
        Parameter::flag("standardise", true, "scale numbers to mean 0 and deviation 1")};
    std::ranges::move(reading_parameters(), std::back_inserter(parameters));
    return {.name = "table",
            .summary = "Your own table of labelled rows",
            .parameters = parameters,
            .max_steps = 16'000'000,
            .episodes = 20,
            .control = false};
  }

  static World describe(const Parameters& parameters, Cache& cache) {
    constexpr std::size_t most_weights = 20'000'000;
    const auto tables = std::make_shared<const Tables>(read_tables(parameters, cache));
    check_split(parameters, *tables);
    const Table& table = *tables->training;
    const bool resplit = !tables->test && (parameters.integer("folds") > 0 || parameters.real("test") > 0);
    World world =
        world_of("table", Encoding::sense_names(table), table.label.categories, resplit || tables->test);
    if (world.offer.senses.size() * table.label.categories.size() > most_weights) {
      throw ParameterError(
          "file",
          fmt::format("its encoded columns times its classes are past the limit of {}", most_weights));
    }
    Texts notes = table.notes;
    if (tables->test) notes.insert(notes.end(), tables->test->notes.begin(), tables->test->notes.end());
    notes.emplace_back(
        "all runs use the same rows, so the interval tells how runs on this table vary, not how new data "
        "would");
    world.caveat = fmt::format("Of the table: {}.", fmt::join(notes, "; "));
    world.data = tables;
    return world;
  }

  explicit TableWorld(const EnvironmentSetup& setup)
      : Classification(setup),
        parameters_(setup.parameters),
        tables_(setup.world.data_as<Tables>()),
        table_(*tables_.training),
        study_seed_(setup.shared_seed),
        tuning_(setup.tuning) {}

  void begin_run(bool /*starting*/, int seed, Random& layout) override {
    const std::size_t folds = parameters_.integer("folds");
    Split split;
    if (tables_.test && !tuning_) {
      split = hold_out(table_.classes, 0, layout);
      split.test.resize(tables_.test->rows());
      std::iota(split.test.begin(), split.test.end(), table_.rows());
    } else if (folds > 0) {
      Random deal(mix({study_seed_, std::uint64_t{tuning_}, (seed - 1) / folds}));
      split = hold_out_fold(table_.classes, folds, (seed - 1) % folds, deal);
    } else {
      split = hold_out(table_.classes, parameters_.real("test"), layout);
    }
    encoding_.emplace(table_, split.training, parameters_.flag("standardise"),
                      table_.has_missing || tables_.test);
    training = std::move(split.training);
    test = std::move(split.test);
  }

 private:
  /// A test file's rows are numbered after the table's.
  int present(std::span<const std::uint32_t> rows, std::span<float> senses) override {
    const Table* from = &table_;
    std::size_t row = rows.front();
    if (row >= own_rows_) [[unlikely]] {
      from = tables_.test.get();
      row -= own_rows_;
    } else if (outgrows_cache_ && rows.size() > rows_ahead) {
      constexpr std::size_t floats_in_a_line = 16;
      const std::span<const float> soon = table_.values.row(rows[rows_ahead]);
      for (const float* at = soon.data(); at < &soon.back(); at += floats_in_a_line) __builtin_prefetch(at);
      __builtin_prefetch(&soon.back());
      __builtin_prefetch(&table_.classes[rows[rows_ahead]]);
    }
    const int correct = from->classes[row];
    if (!senses.empty()) encoding_->encode(from->values.row(row), senses);
    return correct;
  }

  static constexpr std::size_t rows_ahead = 16, cached_floats = 64U << 10U;

  const Parameters& parameters_;
  const Tables& tables_;
  const Table& table_;
  std::uint64_t study_seed_;
  bool tuning_;
  std::size_t own_rows_ = table_.rows();
  bool outgrows_cache_ = own_rows_ * table_.values.columns() > cached_floats;
  std::optional<Encoding> encoding_;
};

METAHILL_REGISTER(TableWorld);

}  // namespace
}  // namespace metahill::table
