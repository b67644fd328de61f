#include "envs/table/identifiers.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "envs/table/text.hpp"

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

/// Whether a name would suit a row's number, though it might suit a measurement too.
bool hints_at_identifier(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  return words.empty() || words.front() == "unnamed" ||
         among(words.back(), {"index", "idx", "row", "no", "nr", "num", "number", "serial", "key", "code",
                              "case", "obs", "record", "sample", "subject"});
}

/// A column's values, missing ones apart, if all are whole numbers.
std::vector<float> whole_numbers(const Matrix& values, std::size_t column) {
  std::vector<float> numbers;
  for (std::size_t row = 0; row < values.rows(); ++row) {
    const float value = values.row(row)[column];
    if (std::isnan(value)) continue;
    if (value != std::floor(value)) return {};
    numbers.push_back(value);
    // Counts and pixels repeat at once, and a wide table has many such columns.
    constexpr std::size_t trial = 1000;
    if (numbers.size() == trial && std::ranges::max(numbers) - std::ranges::min(numbers) < trial / 2.0F &&
        !std::ranges::is_sorted(numbers)) {
      return {};
    }
  }
  return numbers;
}

/// Whether numbers go up by one from row to row, perhaps starting again with each class.
bool counts_rows(const std::vector<float>& numbers) {
  std::size_t steps = 0;
  for (std::size_t row = 1; row < numbers.size(); ++row)
    steps += numbers[row] == numbers[row - 1] + 1 ? 1 : 0;
  return 10 * steps >= 9 * numbers.size();
}

}  // namespace

bool names_identifier(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  const auto is_id = [](std::string_view word) {
    return among(word, {"id", "uid", "uuid", "guid", "identifier", "rowid", "rownames", "rownum"});
  };
  return folded(name) == "unnamed: 0" || (!words.empty() && (is_id(words.front()) || is_id(words.back())));
}

Suspicion suspect_identifier(const Table& table, std::size_t feature) {
  const Column& column = table.features[feature];
  const auto nearly_all = [&](std::size_t count) { return 10 * count >= 9 * table.rows(); };
  if (column.is_text()) {
    if (table.rows() < enough_rows || !nearly_all(column.categories.size())) return {};
    return {"nearly every row has a text of its own", true};
  }

  std::vector<float> numbers = whole_numbers(table.values, feature);
  if (!nearly_all(numbers.size())) return {};
  const bool counting = counts_rows(numbers);
  const bool ordered = std::ranges::is_sorted(numbers) || std::ranges::is_sorted(numbers, std::greater());
  std::ranges::sort(numbers);
  const std::size_t distinct = std::unique(numbers.begin(), numbers.end()) - numbers.begin();
  const bool all_differ = distinct == numbers.size();
  const float span = numbers[distinct - 1] - numbers.front() + 1;
  const bool numbers_rows = all_differ && span == distinct && (numbers.front() == 0 || numbers.front() == 1);

  const bool leads_unnamed = column.position == 0 && column.name == "column 1";
  const bool hinted = table.has_names && (leads_unnamed || hints_at_identifier(column.name));
  if (numbers_rows && (hinted || table.rows() >= enough_rows)) return {"it numbers the rows", true};
  if (hinted && all_differ && (leads_unnamed || table.rows() >= enough_rows)) {
    return {"it has a whole number of its own in each row", leads_unnamed};
  }
  if (table.rows() < enough_rows) return {};
  if (counting) return {"it goes up by one from row to row"};
  if (all_differ && ordered) return {"its whole numbers are in order and never repeat"};
  if (all_differ && table.rows() >= 4 * enough_rows && span <= 2 * distinct) {
    return {"its whole numbers lie close together and never repeat"};
  }
  if ((hinted || leads_unnamed) && table.rows() >= 4 * enough_rows && nearly_all(distinct)) {
    return {"nearly every row has a whole number of its own"};
  }
  return {};
}

}  // namespace metahill::table
