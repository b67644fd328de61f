#include <fmt/format.h>
#include <fmt/ranges.h>

#include "envs/common/classification.hpp"
#include "envs/table/design.hpp"
#include "envs/table/encoding.hpp"
#include "envs/table/options.hpp"
#include "metahill/api/cache.hpp"

namespace metahill::table {
namespace {

/// What all runs on a table share.
struct Prepared {
  std::shared_ptr<const Table> table, test;
  std::shared_ptr<const Design> design;
};

Prepared prepare(const Parameters& parameters, Cache& cache) {
  std::string key;  // grows by all that each step reads
  const auto add_to_key = [&](const std::vector<Parameter>& declared) {
    for (const Parameter& parameter : declared) key += to_text(parameters.at(parameter.name)) + "\n";
  };
  const auto cached_file = [&](const char* name, auto read) {
    try {
      key += parameters.text(name) + "\n";
      return cache.prepare<Table>(key, [&] { return read(parameters.text(name), read_options(parameters)); });
    } catch (const InputError& error) {
      throw ParameterError(name, error.what());
    }
  };
  add_to_key(reading_parameters());
  Prepared prepared{cached_file("file", read_table)};
  if (!parameters.text("test_file").empty()) {
    prepared.test = cached_file("test_file", [&](const auto& file, const auto& options) {
      return read_test_table(file, options, *prepared.table);
    });
  }
  add_to_key(Design::parameters());
  prepared.design =
      cache.prepare<Design>(key, [&] { return Design(*prepared.table, prepared.test.get(), parameters); });
  return prepared;
}

Sampling sampling_of(const Design& design, const Parameters& parameters, Cache& cache) {
  Sampling sampling = design.sampling();
  sampling.trained_on = cache.content_of(parameters.text("file"));
  if (!design.holds_out()) return sampling;
  const std::string& test_file = parameters.text("test_file");
  sampling.tested_on = test_file.empty() ? sampling.trained_on : cache.content_of(test_file);
  return sampling;
}

std::string caveat_of(const Prepared& prepared) {
  Texts notes = prepared.table->notes;
  if (prepared.test) std::ranges::copy(prepared.test->notes, std::back_inserter(notes));
  std::ranges::copy(prepared.design->notes(), std::back_inserter(notes));
  return notes.empty() ? "" : fmt::format("Of the table: {}.", fmt::join(notes, "; "));
}

/// A table of the user's. All runs share its values; each has a split and an encoding of its own.
class TableWorld final : public Classification {
 public:
  static AboutEnvironment about() {
    std::vector<Parameter> parameters{
        Parameter::file("file", "CSV, TSV, ARFF or LIBSVM, plain or compressed").required(),
        Parameter::flag("standardise", true, "scale numbers to mean 0 and deviation 1")};
    std::ranges::move(Design::parameters(), std::back_inserter(parameters));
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
    const auto prepared = std::make_shared<const Prepared>(prepare(parameters, cache));
    const Table& table = *prepared->table;
    if (table.rows() > static_cast<std::size_t>(parameters.integer("max_steps"))) {
      throw ParameterError(
          "max_steps",
          fmt::format("an epoch has up to {} steps, one for each row, so it would time out", table.rows()));
    }
    World world = world_of("table", Encoding::sense_names(table), table.label.categories,
                           prepared->design->holds_out());
    if (world.offer.senses.size() * table.label.categories.size() > most_weights) {
      throw ParameterError(
          "file",
          fmt::format("its encoded columns times its classes are past the limit of {}", most_weights));
    }
    if (prepared->design->holds_out()) world.aside = "balanced_accuracy";
    world.sampling = sampling_of(*prepared->design, parameters, cache);
    world.caveat = caveat_of(*prepared);
    world.data = prepared;
    return world;
  }

  explicit TableWorld(const EnvironmentSetup& setup)
      : Classification(setup),
        prepared_(setup.world.data_as<Prepared>()),
        table_(*prepared_.table),
        study_seed_(setup.shared_seed),
        tuning_(setup.tuning),
        standardise_(setup.parameters.flag("standardise")) {
    if (!tuning_) classes_to_test = prepared_.design->classes_in_a_round();
  }

  void begin_run(bool /*starting*/, int seed, Random& layout) override {
    const Design& design = *prepared_.design;
    Split split =
        tuning_ ? design.for_tuning(study_seed_, layout) : design.reported(study_seed_, seed, layout);
    encoding_.emplace(table_, split.training, standardise_, table_.has_missing || prepared_.test);
    training = std::move(split.training);
    test = std::move(split.test);
  }

 private:
  [[nodiscard]] std::optional<std::uint32_t> number_for_users(std::uint32_t row) const override {
    return row < own_rows_ ? table_.number_in_file(row) : prepared_.test->number_in_file(row - own_rows_);
  }

  /// A test file's rows are numbered after the table's.
  int present(std::span<const std::uint32_t> rows, std::span<float> senses) override {
    const Table* from = &table_;
    std::size_t row = rows.front();
    if (row >= own_rows_) [[unlikely]] {
      from = prepared_.test.get();
      row -= own_rows_;
    } else if (outgrows_cache_ && rows.size() > rows_ahead) {
      constexpr std::size_t floats_in_a_line = 16;
      const std::span<const float> soon = table_.values.row(rows[rows_ahead]);
      for (const float* at = soon.data(); at < &soon.back(); at += floats_in_a_line) __builtin_prefetch(at);
      __builtin_prefetch(&soon.back());
      __builtin_prefetch(&table_.classes[rows[rows_ahead]]);
    }
    const int correct = from->classes[row];
    if (!senses.empty()) encoding_->encode(from->values, row, senses);
    return correct;
  }

  static constexpr std::size_t rows_ahead = 16, cached_floats = 64U << 10U;

  const Prepared& prepared_;
  const Table& table_;
  std::uint64_t study_seed_;
  bool tuning_, standardise_;
  std::size_t own_rows_ = table_.rows();
  bool outgrows_cache_ = !table_.values.is_sparse() && own_rows_ * table_.values.columns() > cached_floats;
  std::optional<Encoding> encoding_;
};

METAHILL_REGISTER(TableWorld);

}  // namespace
}  // namespace metahill::table
