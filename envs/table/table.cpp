#include "envs/table/table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "envs/table/identifiers.hpp"
#include "envs/table/roles.hpp"
#include "envs/table/text.hpp"
#include "envs/table/vocabulary.hpp"
#include "metahill/support/errors.hpp"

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
Matrix allocate_rows(LineReader& lines, std::size_t columns) {
  std::size_t rows = 0;
  lines.restart();
  while (const std::optional<std::string_view> line = lines.next()) {
    if (!line->empty() && ++rows * columns > limits::cells) {
      lines.refuse(fmt::format("with {} features, the table passes the limit of {} million values here",
                               columns, limits::cells / 1'000'000));
    }
  }
  return {rows, columns};
}

/// One column, while its cells are turned into floats.
struct Field : Role {
  Vocabulary vocabulary;
};

class Reading {
 public:
  Reading(const std::filesystem::path& file, const ReadOptions& options, const Table* training)
      : lines_(file, options.encoding),
        source_(open_source(lines_, options, training)),
        roles_(training != nullptr ? match_roles(*source_, lines_, options, *training)
                                   : assign_roles(*source_, lines_, options)) {
    const auto start = [&](const Role& role, const Column* known) {
      const std::vector<std::string>& declared = source_->columns[role.position].categories;
      Field field{role, Vocabulary(declared.empty() ? options.spellings : Spellings::distinct,
                                   roles_.notation.decimal)};
      if (known != nullptr) {
        for (const std::string& category : known->categories) field.vocabulary.add(category, 0);
      }
      return field;
    };
    label_ = start(roles_.label, training != nullptr ? &training->label : nullptr);
    for (const Role& role : roles_.features) {
      fields_.push_back(start(role, training != nullptr ? &training->features[fields_.size()] : nullptr));
    }
    read_rows();
  }

  Table as_training() && {
    check_classes();
    choose_features();
    sort_all_categories();
    return std::move(table_);
  }

  Table as_test(const Table& training) && {
    refuse_twins(label_);
    for (const Field& field : fields_) refuse_twins(field);
    const std::size_t known = training.label.categories.size();
    const auto unseen = std::span(table_.label.categories).subspan(known);
    const auto rows =
        std::ranges::count_if(table_.classes, [&](std::size_t index) { return index >= known; });
    if (rows == std::ssize(table_.classes)) {
      refuse(fmt::format("no class of the test file ({}) is in the training file ({})", listed(unseen),
                         listed(training.label.categories)));
    }
    if (rows > 0)
      note("the training file lacks the class {}, so {} test rows count as wrong", listed(unseen), rows);
    return std::move(table_);
  }

 private:
  template <class... Values>
  void note(fmt::format_string<Values...> pattern, Values&&... values) {
    table_.notes.push_back(fmt::format(pattern, std::forward<Values>(values)...));
  }

  [[noreturn]] void refuse(std::string_view cause) const { lines_.refuse(cause, 0); }

  [[nodiscard]] std::string name(const Field& field) const {
    return excerpt(source_->columns[field.position].name);
  }

  void read_rows() {
    table_.values = allocate_rows(lines_, fields_.size());
    std::size_t unlabelled = 0;
    std::size_t first_unlabelled = 0;
    source_->restart();
    for (Cells cells = source_->next(); !cells.empty(); cells = source_->next()) {
      const float label = read_any(label_, cells[label_.position]);
      if (std::isnan(label)) {
        if (unlabelled++ == 0) first_unlabelled = lines_.number();
        continue;
      }
      if (table_.values.full()) lines_.refuse("the file grew while it was being read");
      table_.classes.push_back(static_cast<int>(label));
      read_row(cells, table_.values.add_row().data());
    }
    if (table_.classes.empty())
      refuse(fmt::format("no row has a value in the label's column, {}", name(label_)));

    const auto column_of = [&](const Field& field) {
      return Column{source_->columns[field.position].name, field.position, field.vocabulary.names()};
    };
    table_.has_missing = table_.rows_with_missing() > 0;
    table_.format = source_->format;
    table_.has_names = source_->has_names;
    table_.width = source_->columns.size();
    table_.label = column_of(label_);
    std::ranges::transform(fields_, std::back_inserter(table_.features), column_of);
    table_.notes = source_->notes;
    table_.notes.insert(table_.notes.end(), roles_.notes.begin(), roles_.notes.end());
    if (unlabelled > 0)
      note("rows with no class are left out: {}, the first on line {}", unlabelled, first_unlabelled);
  }

  void read_row(Cells cells, float* values) {
    const Notation& notation = roles_.notation;
    for (Field& field : fields_) {
      const std::string_view cell = cells[field.position];
      if (field.kind != CellKind::number || numbers_can_be_missing_ || !notation.read_plain(cell, *values)) {
        *values = read_any(field, cell);
      }
      ++values;
    }
  }

  [[gnu::noinline]] float read_any(Field& field, std::string_view cell) {
    if (const std::optional<int> known = field.vocabulary.find(cell)) return static_cast<float>(*known);
    const Notation& notation = roles_.notation;
    if (notation.is_missing(cell)) return NAN;
    if (field.kind == CellKind::missing) field.kind = notation.kind(cell);
    if (field.kind == CellKind::text) return read_category(field, cell);

    std::optional<float> number = notation.read(cell);
    if (!number) {
      require_unicode(lines_, cell);
      const std::string bare = normalised(cell);
      if (notation.is_missing(bare)) return NAN;
      number = notation.read(bare);
    }
    if (!number) {
      lines_.refuse(
          fmt::format("{} holds numbers, but {} is not one. Mend it, or list the word in 'missing' or the "
                      "column in 'categorical' or 'ignore'{}",
                      name(field), excerpt(cell),
                      cell.find_first_of(",.") == std::string_view::npos ? "" : "; or set 'decimal'"));
    }
    if (std::abs(*number) > limits::magnitude) {
      lines_.refuse(fmt::format("{} in {} is past the limit of {}. Mend it, or list it in 'missing'",
                                excerpt(cell), name(field), limits::magnitude));
    }
    return *number;
  }

  float read_category(Field& field, std::string_view cell) {
    require_unicode(lines_, cell);
    if (roles_.notation.is_missing(normalised(cell))) return NAN;
    const std::vector<std::string>& declared = source_->columns[field.position].categories;
    if (!declared.empty() && std::ranges::find(declared, cell) == declared.end()) {
      lines_.refuse(fmt::format("{} is not among the values declared for {}: {}", excerpt(cell), name(field),
                                listed(declared)));
    }
    return static_cast<float>(field.vocabulary.add(cell, lines_.number()));
  }

  void refuse_twins(const Field& field) const {
    if (const auto& twins = field.vocabulary.twins()) {
      lines_.refuse(fmt::format("{} has both {} and {}. Mend one, or set 'spellings' to merge or distinct",
                                name(field), excerpt(twins->first), excerpt(twins->second)),
                    twins->line);
    }
  }

  /// Measurements taken as categories would lose their order without a word.
  void refuse_disguised_numbers(const Field& field) const {
    if (field.kind_is_given || field.kind != CellKind::text) return;
    constexpr std::ptrdiff_t few = 5;
    const std::vector<std::string>& texts = field.vocabulary.names();
    const auto is_number = [&](const std::string& text) { return roles_.notation.read(text).has_value(); };
    const std::ptrdiff_t alike = std::ranges::count_if(texts, resembles_number);
    if (2 * alike < std::ssize(texts) || (alike <= few && std::ranges::none_of(texts, is_number))) return;
    const auto culprit = std::ranges::find_if_not(texts, is_number);
    if (culprit == texts.end())
      refuse(
          fmt::format("the numbers in {} are padded with unusual spaces, such as no-break ones; remove them",
                      name(field)));
    refuse(fmt::format(
        "{} looks like numbers, but {} is not one. Leave out units and signs of currency, or list "
        "the word in 'missing' or the column in 'categorical' or 'ignore'",
        name(field), excerpt(*culprit)));
  }

  void check_classes() {
    refuse_disguised_numbers(label_);
    const std::vector<std::string>& classes = table_.label.categories;
    constexpr std::size_t few = 10;
    if (classes.size() > limits::categories || (classes.size() > few && 2 * classes.size() > table_.rows())) {
      refuse(fmt::format(
          "the label {} has {} different values in {} rows, which is no set of classes (the limit "
          "is {}); set 'label' to another column",
          name(label_), classes.size(), table_.rows(), limits::categories));
    }
    refuse_twins(label_);
    if (classes.size() == 1) {
      refuse(fmt::format("the label {} has one class only, {}", name(label_), excerpt(classes.front())));
    }
    const std::vector<std::size_t> counts = table_.class_counts();
    std::vector<std::string> lone;
    for (std::size_t index = 0; index < counts.size(); ++index) {
      if (counts[index] == 1) lone.push_back(classes[index]);
    }
    if (!lone.empty()) note("a class of one row is trained on but never held out: {}", listed(lone));
  }

  /// Whether a column is fit to be a feature. Says so if not, and refuses if in doubt.
  bool is_feature(std::size_t index) {
    const Field& field = fields_[index];
    std::size_t row = 0;
    while (row < table_.rows() && std::isnan(table_.values.row(row)[index])) ++row;
    if (row == table_.rows()) {
      note("{} is left out, as it is empty", name(field));
      return false;
    }
    refuse_disguised_numbers(field);
    const Suspicion suspicion = field.kept ? Suspicion() : suspect_identifier(table_, index);
    if (suspicion.certain) {
      note("{} is left out, as {}; list it in 'keep' to use it", name(field), suspicion.reason);
      return false;
    }
    if (!suspicion.reason.empty()) {
      refuse(
          fmt::format("{} may be an identifier, as {}, and in a sorted file that gives the class away. List "
                      "it in 'ignore', or in 'keep' if it is a measurement",
                      name(field), suspicion.reason));
    }
    if (field.vocabulary.names().size() > limits::categories) {
      refuse(fmt::format("{} has {} different texts, past the limit of {}; list it in 'ignore'", name(field),
                         field.vocabulary.names().size(), limits::categories));
    }
    if (field.kind == CellKind::text && !label_.kind_is_given && !field.kind_is_given) {
      refuse(fmt::format("set 'label' to the column that holds the class; the likely ones are: {}, {}",
                         name(label_), name(field)));
    }
    refuse_twins(field);
    return true;
  }

  void choose_features() {
    std::vector<std::size_t> chosen;
    for (std::size_t index = 0; index < fields_.size(); ++index) {
      if (is_feature(index)) chosen.push_back(index);
    }
    if (chosen.empty()) {
      refuse(fmt::format("no column is left to learn from{}{}", table_.notes.empty() ? "" : ": ",
                         fmt::join(table_.notes, ". ")));
    }
    std::stable_partition(chosen.begin(), chosen.end(),
                          [&](std::size_t index) { return !table_.features[index].is_text(); });
    table_.values.select(chosen);
    std::vector<Column> features;
    features.reserve(chosen.size());
    for (const std::size_t index : chosen) features.push_back(std::move(table_.features[index]));
    table_.features = std::move(features);
  }

  void sort_all_categories() {
    const std::vector<int> class_moved_to = sort_categories(table_.label.categories);
    for (int& index : table_.classes) index = class_moved_to[index];
    for (std::size_t feature = 0; feature < table_.features.size(); ++feature) {
      if (!table_.features[feature].is_text()) continue;
      const std::vector<int> moved_to = sort_categories(table_.features[feature].categories);
      for (std::size_t row = 0; row < table_.rows(); ++row) {
        float& value = table_.values.row(row)[feature];
        if (!std::isnan(value)) value = static_cast<float>(moved_to[static_cast<std::size_t>(value)]);
      }
    }
  }

  LineReader lines_;
  std::unique_ptr<Source> source_;
  Roles roles_;
  bool numbers_can_be_missing_ = std::ranges::any_of(  // as -999 is in some files
      roles_.notation.missing,
      [&](const std::string& word) { return roles_.notation.read(word).has_value(); });
  Field label_;
  std::vector<Field> fields_;
  Table table_;
};

}  // namespace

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
  return Reading(file, options, nullptr).as_training();
}

Table read_test_table(const std::filesystem::path& file, const ReadOptions& options, const Table& training) {
  return Reading(file, options, &training).as_test(training);
}

}  // namespace metahill::table
