#include "envs/table/roles.hpp"

#include <algorithm>
#include <map>

#include <boost/algorithm/string/classification.hpp>
#include <fmt/format.h>

#include "envs/table/column_type.hpp"
#include "envs/table/identifiers.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/numbers.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

/// Looks columns up by name: exactly, or else whatever the case and the marks between words.
class ColumnNames {
 public:
  explicit ColumnNames(const std::vector<Column>& columns) {
    for (const Column& column : columns) {
      exact_.emplace(column.name, column.position);
      loose_.emplace(loosely(column.name), column.position);
      names_.push_back(column.name);
    }
  }

  [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const {
    if (const auto found = exact_.find(normalised(name)); found != exact_.end()) return found->second;
    const std::string key = loosely(name);
    return loose_.count(key) == 1 ? std::optional(loose_.find(key)->second) : std::nullopt;
  }

  [[nodiscard]] const std::vector<std::string>& all() const { return names_; }

 private:
  static std::string loosely(std::string_view name) {
    std::string key = folded(name);
    std::ranges::replace_if(key, boost::is_any_of("_.\n"), ' ');
    return key;
  }

  std::vector<std::string> names_;
  std::map<std::string, std::size_t> exact_;
  std::multimap<std::string, std::size_t> loose_;
};

/// The cells of the first rows, column by column.
using Sample = std::vector<std::vector<std::string>>;

Sample read_sample(Source& source) {
  const std::size_t rows = std::clamp<std::size_t>(100'000 / source.columns.size(), 5, 5000);
  Sample sample(source.columns.size());
  source.restart();
  for (Cells cells; sample.front().size() < rows && !(cells = source.next()).empty();) {
    for (std::size_t column = 0; column < cells.size(); ++column) sample[column].emplace_back(cells[column]);
  }
  if (sample.front().empty()) source.lines.refuse("the table has no rows", 0);
  return sample;
}

class RoleAssignment {
 public:
  RoleAssignment(Source& source, const ReadOptions& options)
      : source_(source), options_(options), names_(source.columns), sample_(read_sample(source)) {}

  Roles roles() && {
    const std::set<std::size_t> ignored = positions("ignore", options_.ignore);
    const std::set<std::size_t> categorical = positions("categorical", options_.categorical);
    const std::optional<std::size_t> label = stated_label();
    const std::optional<std::size_t> groups = stated_groups();
    if (label && (ignored.contains(*label) || groups == label))
      refuse(fmt::format("{} is the label, so neither 'ignore' nor 'groups' can name it", name(*label)));
    roles_.vouched_for = positions("keep", options_.keep);
    roles_.vouched_for.insert(categorical.begin(), categorical.end());

    for (Column column : source_.columns) {
      const std::size_t position = column.position;
      if (source_.sparse && position != label && position != groups) roles_.vouched_for.insert(position);
      if (position == label && !column.categories.empty()) roles_.vouched_for.insert(position);
      if (position == label) continue;
      column.categories.clear();
      if (categorical.contains(position))
        column.type = source_.columns[position].type = {ColumnType::Kind::text};
      const bool vouched_for = roles_.vouched_for.contains(position);
      const bool identifies = !vouched_for && names_identifier(column.name);
      if (options_.groups.empty() ? identifies : position == groups) roles_.identifiers.push_back(column);
      if (ignored.contains(position) || (position == groups && !vouched_for)) continue;
      if (identifies) {
        source_.notes.push_back(fmt::format(
            "{} is left out, as its name marks an identifier; list it in 'keep' to use it", name(position)));
      } else {
        roles_.features.push_back(std::move(column));
      }
    }
    source_.settle_decimal_mark(roles_.features);
    for (Column& column : roles_.features)
      column.type = infer_type(column, sample_[column.position], source_, options_);
    const std::size_t position = label ? *label : take_only_text_column();
    roles_.label = {source_.columns[position].name, position, {ColumnType::Kind::text}};
    return std::move(roles_);
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const { source_.lines.refuse(cause, 0); }
  [[nodiscard]] std::string name(std::size_t column) const { return excerpt(source_.columns[column].name); }

  std::size_t position(std::string_view option, const std::string& reference) {
    const std::optional<double> number = parse_number(trimmed(reference));
    const bool counts = number && *number == std::floor(*number) && *number >= 1 &&
                        *number <= static_cast<double>(source_.columns.size());
    if (const std::optional<std::size_t> named = names_.find(reference)) {
      if (counts && *number != static_cast<double>(*named + 1)) {
        source_.notes.push_back(fmt::format("{} in '{}' is taken as the name of column {}, not as a number",
                                            excerpt(reference), option, *named + 1));
      }
      return *named;
    }
    if (counts) return static_cast<std::size_t>(*number) - 1;
    const std::string range = fmt::format("a number from 1 to {}", source_.columns.size());
    refuse(fmt::format("{}: there is no column {}. {}", option, excerpt(reference),
                       source_.has_names
                           ? fmt::format("Give {} or a name; {}", range, suggest(reference, names_.all()))
                           : fmt::format("No header was found, so give {}, or set 'header'", range)));
  }

  std::set<std::size_t> positions(std::string_view option, const std::vector<std::string>& references) {
    std::set<std::size_t> found;
    for (const std::string& reference : references) found.insert(position(option, reference));
    return found;
  }

  std::optional<std::size_t> stated_groups() {
    if (options_.groups.empty() || options_.groups == "none") return std::nullopt;
    return position("groups", options_.groups);
  }

  std::optional<std::size_t> stated_label() {
    if (options_.label.empty()) return source_.label;
    if (source_.format != "libsvm") return position("label", options_.label);
    if (options_.label != "1" && options_.label != "label")
      refuse("the label of a LIBSVM file is the first word of each line; leave 'label' out");
    return source_.label;
  }

  std::size_t take_only_text_column() {
    if (std::ranges::count_if(roles_.features, &Column::is_text) != 1) refuse_without_label();
    const auto label = std::ranges::find_if(roles_.features, &Column::is_text);
    const std::size_t position = label->position;
    roles_.features.erase(label);
    source_.notes.push_back(
        fmt::format("{} is taken as the label, being the only text column", name(position)));
    return position;
  }

  /// The likely labels have few values; text comes first, then numbers from the last column back.
  [[noreturn]] void refuse_without_label() const {
    constexpr std::size_t few = 30;
    std::vector<std::string> likely, of_numbers;
    for (const Column& column : roles_.features) {
      const std::vector<std::string>& cells = sample_[column.position];
      const std::size_t values = std::set<std::string_view>(cells.begin(), cells.end()).size();
      if (values > 1 && values <= few && values < cells.size())
        (column.is_text() ? likely : of_numbers).push_back(column.name);
    }
    likely.insert(likely.end(), of_numbers.rbegin(), of_numbers.rend());
    refuse(fmt::format("set 'label' to the name or number of the column that holds the class; {}: {}",
                       likely.empty() ? "the columns are" : "the likely ones are",
                       listed(likely.empty() ? names_.all() : likely)));
  }

  Source& source_;
  const ReadOptions& options_;
  ColumnNames names_;
  Sample sample_;
  Roles roles_;
};

}  // namespace

Roles assign_roles(Source& source, const ReadOptions& options) {
  return RoleAssignment(source, options).roles();
}

Roles match_roles(Source& source, const Table& training) {
  const auto refuse = [&](const std::string& cause) { source.lines.refuse(cause, 0); };
  if (source.has_names != training.has_names) {
    refuse(fmt::format("columns are matched by name, but the {} file has no header",
                       source.has_names ? "training" : "test"));
  }
  if (!source.has_names && source.columns.size() != training.width) {
    refuse(fmt::format(
        "the test file has {} columns and the training file {}, and no header tells which is which",
        source.columns.size(), training.width));
  }
  const ColumnNames names(source.columns);
  const auto match = [&](Column column) {
    const std::optional<std::size_t> position = names.find(column.name);
    if (!position) {
      refuse(fmt::format("the test file lacks the training file's column {}; it has {}", excerpt(column.name),
                         listed(names.all())));
    }
    column.position = position.value();
    return column;
  };
  Roles roles{match(training.label)};
  std::ranges::transform(training.features, std::back_inserter(roles.features), match);
  for (const Identifier& identifier : training.identifiers) {
    if (names.find(identifier.name)) roles.identifiers.push_back(match({identifier.name}));
  }
  source.settle_decimal_mark(roles.features);
  return roles;
}

}  // namespace metahill::table
