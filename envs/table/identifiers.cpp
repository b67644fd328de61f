#include "envs/table/identifiers.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

/// In fewer rows, honest measurements often look like identifiers.
constexpr std::size_t enough_rows = 12;

/// "sampleID_2" as sample, id, 2.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  unsigned char before = ' ';
  const auto in_word = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter > 127; };
  for (const unsigned char letter : name) {
    if (in_word(letter)) {
      if (!in_word(before) || (std::islower(before) != 0 && std::isupper(letter) != 0)) words.emplace_back();
      words.back() += static_cast<char>(std::tolower(letter));
    }
    before = letter;
  }
  return words;
}

bool among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool means_number(std::string_view word) {
  return among(word, {"no", "nr", "nbr", "num", "number", "code", "key"});
}

/// Whether a name would suit a row's number, though it might suit a measurement too.
bool hints_at_identifier(const Column& column) {
  const std::vector<std::string> words = words_of(column.name);
  return words.empty() || words.front() == "unnamed" || column.name == "column 1" ||
         means_number(words.back()) ||
         among(words.back(), {"index", "idx", "row", "serial", "case", "obs", "record", "sample"});
}

bool names_time(const Column& column) {
  return std::ranges::any_of(words_of(column.name), [](const std::string& word) {
    return among(word, {"year", "day", "date", "time", "stamp", "timestamp"});
  });
}

struct Numbered {
  double number = 0;
  int class_index = 0;
};

/// A column's values, missing ones apart, if they are whole numbers that seldom repeat.
std::vector<Numbered> whole_numbers(const Table& table, std::size_t feature) {
  std::vector<Numbered> rows;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const double value = table.values.row(row)[feature] + table.features[feature].type.origin;
    if (std::isnan(value)) continue;
    if (value != std::floor(value)) return {};
    rows.push_back({value, table.classes[row]});
    // Counts and pixels repeat at once, and a wide table has many such columns.
    constexpr std::size_t trial = 1000;
    if (rows.size() != trial) continue;
    const auto [low, high] = std::ranges::minmax(rows, {}, &Numbered::number);
    if (2 * (high.number - low.number) < trial) return {};
  }
  return rows;
}

/// Whether, in this order, the class changes far less often than it would by chance.
bool classes_come_in_blocks(const std::vector<Numbered>& rows, const Table& table) {
  double changes = 0;
  for (std::size_t row = 1; row < rows.size(); ++row)
    changes += rows[row].class_index != rows[row - 1].class_index ? 1 : 0;
  const auto total = static_cast<double>(table.rows());
  double by_chance = total;
  for (const std::size_t count : table.class_counts())
    by_chance -= static_cast<double>(count * count) / total;
  return changes < static_cast<double>(table.label.categories.size()) || 10 * changes < by_chance;
}

/// Whether it has many texts or whole numbers that repeat, each within one class. A measurement that decides
/// the class by a threshold does too, but along it the class changes seldom.
bool looks_like_subjects(const Table& table, std::size_t feature) {
  std::map<float, int> class_of;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const float value = table.values.row(row)[feature];
    if (std::isnan(value)) continue;
    if (value != std::floor(value) ||
        class_of.emplace(value, table.classes[row]).first->second != table.classes[row] ||
        3 * class_of.size() > table.rows())
      return false;
  }
  const std::size_t classes = table.label.categories.size();
  if (class_of.size() < std::max(enough_rows, 3 * classes)) return false;
  std::size_t stretches = 0;
  for (int last = -1; const auto& [value, own] : class_of)
    stretches += std::exchange(last, own) != own ? 1 : 0;
  return table.features[feature].is_text() || stretches > 2 * classes;
}

}  // namespace

bool names_identifier(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  if (words.empty()) return false;
  const auto is_id = [](std::string_view word) {
    return among(word, {"id", "uid", "uuid", "guid", "identifier", "rowid", "rownames", "rownum"});
  };
  const bool names_person = among(words.front(), {"subject", "subj", "patient", "participant", "speaker"}) &&
                            (words.size() == 1 || (words.size() == 2 && means_number(words.back())));
  return folded(name) == "unnamed: 0" || is_id(words.front()) || is_id(words.back()) || names_person;
}

Suspicion suspect_identifier(const Table& table, std::size_t feature) {
  const Column& column = table.features[feature];
  const bool enough = table.rows() >= enough_rows;
  const auto nearly_all = [&](std::size_t count) { return 10 * count >= 9 * table.rows(); };
  if (column.is_text() && enough && nearly_all(column.categories.size()))
    return {"nearly every row has a text of its own", true};
  if (column.type.kind != ColumnType::Kind::date && looks_like_subjects(table, feature))
    return {.reason = "each of its values has rows of one class only", .repeats = true};
  if (column.type.kind != ColumnType::Kind::number) return {};

  std::vector<Numbered> rows = whole_numbers(table, feature);
  if (!nearly_all(rows.size())) return {};
  const bool ordered = std::ranges::is_sorted(rows, std::less(), &Numbered::number) ||
                       std::ranges::is_sorted(rows, std::greater(), &Numbered::number);
  std::ranges::stable_sort(rows, {}, &Numbered::number);
  std::size_t distinct = 1;
  for (std::size_t row = 1; row < rows.size(); ++row)
    distinct += rows[row].number > rows[row - 1].number ? 1 : 0;
  const bool all_differ = distinct == rows.size();
  const double first = rows.front().number;
  const double density = static_cast<double>(distinct) / (rows.back().number - first + 1);

  const bool hinted = hints_at_identifier(column);
  const bool named_so = hinted && table.has_names;
  if (all_differ && density == 1 && (first == 0 || first == 1) && (named_so || enough))
    return {"it numbers the rows", true};
  // R and pandas write the rows' names first, under no name.
  if (named_so && all_differ && column.name == "column 1") return {"it names the rows", true};
  const bool plenty = table.rows() >= 4 * enough_rows;
  if (hinted && plenty && nearly_all(distinct))
    return {"nearly every row has a whole number of its own", table.has_names};

  // A year also goes up row by row. Such a column can do harm only if it sorts the classes.
  const bool like_serials = all_differ && enough && (ordered || hinted || (plenty && density >= 0.5));
  if (like_serials && !names_time(column) && classes_come_in_blocks(rows, table))
    return {"its whole numbers never repeat, and they sort the rows by class"};
  return {};
}

std::uint64_t identifier_key(std::string_view value) {
  return std::max<std::uint64_t>(1, std::hash<std::string>()(normalised(value)));
}

bool groups_rows(const Identifier& identifier) {
  std::vector<std::uint64_t> keys = identifier.keys;
  std::erase(keys, 0);
  std::ranges::sort(keys);
  return std::ranges::adjacent_find(keys) != keys.end() && keys.front() != keys.back();
}

}  // namespace metahill::table
