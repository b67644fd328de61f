#include "envs/table/roles.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "envs/table/identifiers.hpp"
#include "envs/table/text.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/numbers.hpp"

namespace metahill::table {
namespace {

/// The cells of the first rows, column by column.
using Sample = std::vector<std::vector<std::string>>;

Sample read_sample(Source& source) {
  const std::size_t rows = std::clamp<std::size_t>(100'000 / source.columns.size(), 5, 5000);
  Sample sample(source.columns.size());
  source.restart();
  for (Cells cells; sample.front().size() < rows && !(cells = source.next()).empty();) {
    for (std::size_t column = 0; column < cells.size(); ++column) sample[column].emplace_back(cells[column]);
  }
  return sample;
}

/// Looks columns up by name: exactly, or else whatever the case and the marks between words.
class ColumnNames {
 public:
  explicit ColumnNames(const Source& source) {
    for (const Declaration& column : source.columns) {
      exact_.emplace(column.name, names_.size());
      loose_.emplace(loosely(column.name), names_.size());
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
    std::ranges::replace_if(
        key, [](char mark) { return mark == '_' || mark == '.'; }, ' ');
    return key;
  }

  std::vector<std::string> names_;
  std::map<std::string, std::size_t> exact_;
  std::multimap<std::string, std::size_t> loose_;
};

Notation settle_notation(const Source& source, const LineReader& lines, const ReadOptions& options,
                         const Sample& sample, const std::vector<Role>& features) {
  Notation notation = source.notation;
  if (source.doubtful_marks.empty()) return notation;
  DecimalEvidence evidence;
  for (const Role& role : features) {
    if (role.kind == CellKind::text) continue;
    for (const std::string& cell : sample[role.position]) evidence.add(cell);
  }
  if (const std::optional<char> mark = options.decimal ? options.decimal : evidence.mark()) {
    notation.decimal = *mark;
    notation.grouped = true;
    return notation;
  }
  for (const char mark : source.doubtful_marks) {
    if (evidence.doubtful(mark).empty()) continue;
    lines.refuse(
        fmt::format("cannot tell whether the mark in {} parts decimals or thousands; set 'decimal' to "
                    "point or comma",
                    excerpt(evidence.doubtful(mark))),
        0);
  }
  return notation;
}

/// What most of the cells are.
CellKind usual_kind(const std::vector<std::string>& cells, const Notation& notation) {
  std::map<CellKind, std::size_t> counts;
  for (const std::string& cell : cells) ++counts[notation.kind(cell)];
  if (counts[CellKind::text] > counts[CellKind::number]) return CellKind::text;
  return counts[CellKind::number] > 0 ? CellKind::number : CellKind::missing;
}

class Casting {
 public:
  Casting(Source& source, const LineReader& lines, const ReadOptions& options)
      : source_(source), lines_(lines), options_(options), names_(source), sample_(read_sample(source)) {}

  Roles cast() && {
    if (sample_.front().empty()) lines_.refuse("the table has no rows", 0);
    const std::set<std::size_t> ignored = positions("ignore", options_.ignore);
    const std::set<std::size_t> kept = positions("keep", options_.keep);
    const std::set<std::size_t> categorical = positions("categorical", options_.categorical);
    const std::optional<std::size_t> label = stated_label();
    if (label && ignored.contains(*label)) {
      lines_.refuse(fmt::format("{} is the label, so 'ignore' cannot list it", name(*label)), 0);
    }

    for (std::size_t column = 0; column < source_.columns.size(); ++column) {
      if (column == label || ignored.contains(column)) continue;
      const CellKind kind = categorical.contains(column) ? CellKind::text : source_.columns[column].kind;
      const bool wanted = kept.contains(column) || categorical.contains(column) || source_.format == "libsvm";
      if (!wanted && names_identifier(source_.columns[column].name)) {
        roles_.notes.push_back(fmt::format(
            "{} is left out, as its name marks an identifier; list it in 'keep' to use it", name(column)));
      } else {
        roles_.features.push_back({column, kind, kind != CellKind::missing, wanted});
      }
    }
    roles_.notation = settle_notation(source_, lines_, options_, sample_, roles_.features);
    for (Role& role : roles_.features) {
      if (!role.kind_is_given) role.kind = usual_kind(sample_[role.position], roles_.notation);
    }
    roles_.label = label ? Role{*label, CellKind::text, true} : take_only_text_column();
    return std::move(roles_);
  }

 private:
  [[nodiscard]] std::string name(std::size_t column) const { return excerpt(source_.columns[column].name); }

  std::size_t position(std::string_view option, const std::string& reference) {
    const std::optional<double> number = parse_number(trimmed(reference));
    const bool counts = number && *number == std::floor(*number) && *number >= 1 &&
                        *number <= static_cast<double>(source_.columns.size());
    if (const std::optional<std::size_t> named = names_.find(reference)) {
      if (counts && *number != static_cast<double>(*named + 1)) {
        roles_.notes.push_back(fmt::format("{} in '{}' is taken as the name of column {}, not as a number",
                                           excerpt(reference), option, *named + 1));
      }
      return *named;
    }
    if (counts) return static_cast<std::size_t>(*number) - 1;
    const std::string range = fmt::format("a number from 1 to {}", source_.columns.size());
    lines_.refuse(
        fmt::format("{}: there is no column {}. {}", option, excerpt(reference),
                    source_.has_names
                        ? fmt::format("Give {} or a name; {}", range, suggest(reference, names_.all()))
                        : fmt::format("No header was found, so give {}, or set 'header'", range)),
        0);
  }

  std::set<std::size_t> positions(std::string_view option, const std::vector<std::string>& references) {
    std::set<std::size_t> found;
    for (const std::string& reference : references) found.insert(position(option, reference));
    return found;
  }

  std::optional<std::size_t> stated_label() {
    if (options_.label.empty()) return source_.label;
    if (source_.format != "libsvm") return position("label", options_.label);
    if (options_.label != "1" && options_.label != "label") {
      lines_.refuse("the label of a LIBSVM file is the first word of each line; leave 'label' out", 0);
    }
    return source_.label;
  }

  Role take_only_text_column() {
    const auto is_text = [](const Role& role) { return role.kind == CellKind::text; };
    if (std::ranges::count_if(roles_.features, is_text) != 1) refuse_without_label();
    const Role label = *std::ranges::find_if(roles_.features, is_text);
    std::erase_if(roles_.features, is_text);
    roles_.notes.push_back(
        fmt::format("{} is taken as the label, being the only text column", name(label.position)));
    return label;
  }

  /// The likely labels have few values; text comes first, then the last and the first column.
  [[noreturn]] void refuse_without_label() const {
    constexpr std::size_t few = 30;
    std::multimap<int, std::string> ranked;
    for (const Role& role : roles_.features) {
      const std::vector<std::string>& cells = sample_[role.position];
      const std::size_t values = std::set<std::string_view>(cells.begin(), cells.end()).size();
      if (role.kind == CellKind::missing || values > few || values == cells.size()) continue;
      const bool last = role.position + 1 == source_.columns.size();
      const int rank = role.kind == CellKind::text ? 0 : last ? 1 : role.position == 0 && values > 1 ? 2 : 3;
      if (rank < 3 || values > 1) ranked.emplace(rank, source_.columns[role.position].name);
    }
    std::vector<std::string> likely;
    for (const auto& [rank, column] : ranked) likely.push_back(column);
    lines_.refuse(fmt::format("set 'label' to the name or number of the column that holds the class; {}: {}",
                              likely.empty() ? "the columns are" : "the likely ones are",
                              listed(likely.empty() ? names_.all() : likely)),
                  0);
  }

  const Source& source_;
  const LineReader& lines_;
  const ReadOptions& options_;
  ColumnNames names_;
  Sample sample_;
  Roles roles_;
};

}  // namespace

Roles assign_roles(Source& source, const LineReader& lines, const ReadOptions& options) {
  return Casting(source, lines, options).cast();
}

Notation notation_of_numbers(Source& source, const LineReader& lines, const ReadOptions& options) {
  std::vector<Role> columns(source.columns.size());
  for (std::size_t position = 0; position < columns.size(); ++position) columns[position].position = position;
  return settle_notation(source, lines, options, read_sample(source), columns);
}

Roles match_roles(Source& source, const LineReader& lines, const ReadOptions& options,
                  const Table& training) {
  if (source.has_names != training.has_names) {
    lines.refuse(fmt::format("columns are matched by name, but the {} file has no header",
                             source.has_names ? "training" : "test"),
                 0);
  }
  if (!source.has_names && source.columns.size() != training.width) {
    lines.refuse(
        fmt::format("the test file has {} columns and the training file {}, and no header tells which "
                    "is which",
                    source.columns.size(), training.width),
        0);
  }
  const ColumnNames names(source);
  const auto match = [&](const Column& column) {
    const std::optional<std::size_t> position = names.find(column.name);
    if (!position) {
      lines.refuse(fmt::format("the test file lacks the training file's column {}; it has {}",
                               excerpt(column.name), listed(names.all())),
                   0);
    }
    return Role{*position, column.is_text() ? CellKind::text : CellKind::number, true, true};
  };
  Roles roles{match(training.label)};
  std::ranges::transform(training.features, std::back_inserter(roles.features), match);
  roles.notation = settle_notation(source, lines, options, read_sample(source), roles.features);
  return roles;
}

}  // namespace metahill::table
