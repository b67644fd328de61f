#include "envs/table/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "envs/table/column_reader.hpp"
#include "envs/table/column_type.hpp"
#include "envs/table/identifiers.hpp"
#include "envs/table/roles.hpp"
#include "envs/table/screening.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

std::unique_ptr<Source> open_source(LineReader& lines, const ReadOptions& options, const Table* training) {
  lines.restart(options.skip);
  while (const std::optional<std::string_view> line = lines.next()) {
    const std::string_view text = trimmed(*line);
    // A lone number may be a LIBSVM row that is all zeros.
    if (text.empty() || text.starts_with('%') || text.starts_with('#') || Notation().read(text)) continue;
    if (opens_arff(text)) return open_arff(lines, options);
    if (opens_libsvm(text)) return open_libsvm(lines, options, training);
    break;
  }
  return open_delimited(lines, options);
}

/// Counting the lines first lets the values be allocated once, and a file past the limit be refused early.
Matrix allocate_dense(Source& source, std::size_t columns) {
  std::size_t rows = 0;
  source.restart();
  while (const std::optional<std::string_view> line = source.lines.next()) {
    if (!line->empty() && ++rows * columns > limits::cells) {
      source.lines.refuse(
          fmt::format("with {} features, the table passes the limit of {} million values here", columns,
                      limits::cells / 1'000'000));
    }
  }
  return {rows, columns};
}

/// Reads a source's rows into a table, each column as its role says.
class TableReader {
 public:
  TableReader(Source& source, const Roles& roles, const ReadOptions& options)
      : source_(source), roles_(roles), label_(roles.label, source, options) {
    features_.reserve(roles.features.size());
    for (const Column& column : roles.features) features_.emplace_back(column, source, options);
  }

  Table read() {
    Table table{.format = source_.format, .has_names = source_.has_names, .width = source_.columns.size()};
    for (const Column& column : roles_.identifiers) table.identifiers.push_back({column.name});
    table.values = allocate();
    std::size_t first_unlabelled = 0;
    source_.restart();
    for (Cells cells = source_.next(); !cells.empty(); cells = source_.next()) {
      const float label = label_.read(cells[label_.position()]);
      if (std::isnan(label)) {
        if (table.gaps.empty()) first_unlabelled = source_.lines.number();
        table.gaps.push_back(table.rows());
        continue;
      }
      if (table.values.full()) source_.lines.refuse("the file grew while it was being read");
      table.classes.push_back(static_cast<int>(label));
      add_values(cells, table.values);
      for (std::size_t index = 0; index < table.identifiers.size(); ++index) {
        const std::string_view cell = cells[roles_.identifiers[index].position];
        table.identifiers[index].keys.push_back(source_.notation.is_missing(cell) ? 0 : identifier_key(cell));
      }
    }
    if (table.classes.empty())
      source_.lines.refuse("no row has a value in the label's column, " + excerpt(roles_.label.name), 0);

    table.has_missing = table.rows_with_missing() > 0;
    table.label = label_.column();
    std::ranges::transform(features_, std::back_inserter(table.features), &ColumnReader::column);
    table.notes = source_.notes;
    std::ranges::move(source_.notes_on_rows(), std::back_inserter(table.notes));
    if (!table.gaps.empty()) {
      table.notes.push_back(fmt::format("rows with no class are left out: {}, the first on line {}",
                                        table.gaps.size(), first_unlabelled));
    }
    return table;
  }

  /// Of the label, and of the features that `table` still has.
  void check_spellings(const Table& table) const {
    label_.check_spellings();
    std::set<std::size_t> positions;
    for (const Column& column : table.features) positions.insert(column.position);
    for (const ColumnReader& feature : features_) {
      if (positions.contains(feature.position())) feature.check_spellings();
    }
  }

 private:
  /// A file that leaves out nine values in ten is held as it is written.
  Matrix allocate() {
    const std::optional<Sparse>& sparse = source_.sparse;
    if (!sparse || 10 * sparse->values >= sparse->rows * features_.size() || sparse->values > limits::cells ||
        !std::ranges::all_of(features_, &ColumnReader::is_plain)) {
      return allocate_dense(source_, features_.size());
    }
    feature_at_.resize(source_.columns.size());
    for (std::uint32_t index = 0; index < features_.size(); ++index)
      feature_at_[features_[index].position()] = index;
    return Matrix::sparse(sparse->rows, features_.size());
  }

  void add_values(Cells cells, Matrix& values) {
    if (!values.is_sparse()) return ColumnReader::read_row(features_, cells, values.add_row().data());
    for (const std::uint32_t position : source_.sparse.value().mentioned) {
      if (const std::optional<std::uint32_t> feature = feature_at_.at(position))
        values.add_value(*feature, features_[*feature].read(cells[position]));
    }
    values.end_row();
  }

  Source& source_;
  const Roles& roles_;
  ColumnReader label_;
  std::vector<ColumnReader> features_;
  std::vector<std::optional<std::uint32_t>> feature_at_;  // by position, for sparse rows
};

/// The order of the rows then has no bearing on the order of the weights.
void sort_all_categories(Table& table) {
  const std::vector<int> class_moved_to = sort_categories(table.label.categories);
  for (int& index : table.classes) index = class_moved_to[index];
  for (std::size_t feature = 0; feature < table.features.size(); ++feature) {
    if (!table.features[feature].is_text()) continue;
    const std::vector<int> moved_to = sort_categories(table.features[feature].categories);
    for (std::size_t row = 0; row < table.rows(); ++row) {
      float& value = table.values.edit_row(row)[feature];
      if (!std::isnan(value)) value = static_cast<float>(moved_to[static_cast<std::size_t>(value)]);
    }
  }
}

/// A column can open with thousands of "unknown", and only then show that it holds measurements.
void refuse_late_numbers(const Table& table, const Source& source, const Roles& roles,
                         const ReadOptions& options) {
  for (const Column& column : table.features) {
    if (!column.is_text() || source.columns[column.position].is_text() ||
        roles.vouched_for.contains(column.position))
      continue;
    const Column anew{column.name, column.position};
    if (infer_type(anew, column.categories, source, options).kind == ColumnType::Kind::text) continue;
    source.lines.refuse(
        fmt::format("{} opens with words such as {}, but holds mostly numbers or dates. List the "
                    "words in 'missing', or the column in 'categorical' or 'ignore'",
                    excerpt(column.name), excerpt(column.categories.front())),
        0);
  }
}

}  // namespace

std::uint32_t Table::number_in_file(std::uint32_t row) const {
  return row + 1 + (std::ranges::upper_bound(gaps, row) - gaps.begin());
}

std::size_t Table::rows_with_missing() const {
  std::size_t total = 0;
  for (std::size_t row = 0; row < rows(); ++row) {
    total +=
        std::ranges::count_if(values.row(row), [](float value) { return std::isnan(value); }) > 0 ? 1 : 0;
  }
  return total;
}

std::vector<std::size_t> Table::class_counts() const {
  std::vector<std::size_t> counts(label.categories.size());
  for (const int index : classes) ++counts[index];
  return counts;
}

Table read_table(const std::filesystem::path& file, const ReadOptions& options) {
  LineReader lines(file, options.encoding);
  const std::unique_ptr<Source> source = open_source(lines, options, nullptr);
  const Roles roles = assign_roles(*source, options);
  TableReader reader(*source, roles, options);
  Table table = reader.read();
  screen_label(table, roles.vouched_for.contains(table.label.position), lines);
  refuse_late_numbers(table, *source, roles, options);
  screen_features(table, roles.vouched_for, lines);
  note_digits_in_text(table, source->columns);
  screen_centuries(table, nullptr, lines);
  reader.check_spellings(table);
  sort_all_categories(table);
  if (options.groups.empty()) {
    std::erase_if(table.identifiers, std::not_fn(groups_rows));
  } else {
    table.identifiers.resize(roles.identifiers.size());
    for (Identifier& identifier : table.identifiers) identifier.is_given = true;
  }
  return table;
}

std::vector<std::string> column_names(const std::filesystem::path& file, const ReadOptions& options) {
  LineReader lines(file, options.encoding);
  const std::unique_ptr<Source> source = open_source(lines, options, nullptr);
  std::vector<std::string> names;
  std::ranges::transform(source->columns, std::back_inserter(names), &Column::name);
  return names;
}

Table read_test_table(const std::filesystem::path& file, const ReadOptions& options, const Table& training) {
  LineReader lines(file, options.encoding);
  const std::unique_ptr<Source> source = open_source(lines, options, &training);
  const Roles roles = match_roles(*source, training);
  TableReader reader(*source, roles, options);
  Table table = reader.read();
  reader.check_spellings(table);
  screen_centuries(table, &training, lines);
  screen_test_classes(table, training, lines);
  return table;
}

}  // namespace metahill::table
