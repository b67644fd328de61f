#include "envs/table/column_type.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "envs/table/dates.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

using Kind = ColumnType::Kind;
using Values = std::set<std::string>;

/// One number with something else to it: "12 kg", "<0.5", "3+".
bool is_quantity(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("+-<>=~($. ")));
  const std::size_t end = std::min(text.size(), text.find_first_not_of("0123456789.,' "));
  return leading_digits(text) > 0 && text.find_first_of("0123456789", end) == std::string_view::npos;
}

/// Letters with digits, but not a number with its unit: "QX 4410", "c17", "85123A", "171b", "5e3f".
bool is_code(std::string_view text) {
  const auto has = [&](int (*is)(int)) {
    return std::ranges::any_of(text, [&](unsigned char letter) { return is(letter) != 0; });
  };
  if (!has(isdigit) || !has(isalpha)) return false;
  if (std::isalpha(static_cast<unsigned char>(text.front())) != 0) return true;
  const std::string_view rest = text.substr(leading_digits(text));
  return text.find_first_of(" .,") == std::string_view::npos &&
         (!is_quantity(text) || !has(islower) || rest == "a" || rest == "b" || rest == "c");
}

bool look_like_numbers(const Values& values, const Notation& notation) {
  std::size_t numbers = 0, all_digits = 0, codes = 0, quantities = 0;
  for (const std::string& value : values) {
    if (notation.read(value)) {
      ++numbers;
      all_digits += leading_digits(value) == value.size() || is_code(value) ? 1 : 0;
    } else if (is_code(value)) {
      ++codes;
    } else if (is_quantity(value)) {
      ++quantities;
    }
  }
  // One code among whole numbers may be a slip, but two are a column of codes.
  if (codes > 1 && all_digits == numbers) return false;
  constexpr std::size_t few = 5;  // as are "1st", "2nd" and "3rd"
  return 2 * (numbers + quantities) >= values.size() && (numbers > 0 || quantities > few);
}

/// The pattern that reads the most values, if it reads half of them.
std::optional<std::string> pattern_of_dates(const Column& column, const Values& values, DateOrder order,
                                            const LineReader& file) {
  std::vector<std::string> best;
  std::size_t most = (values.size() + 1) / 2;
  for (const std::string& pattern : date_patterns(order)) {
    const std::size_t count = std::ranges::count_if(values, [&](const std::string& value) {
      constexpr std::size_t shortest = 6;  // 1.2.3 is a version
      return (pattern.empty() || value.size() >= shortest) && read_date(value, pattern);
    });
    if (count > most) best.clear();
    if (count >= most) best.push_back(pattern);
    most = std::max(most, count);
  }
  if (best.empty()) return std::nullopt;
  for (const std::string& other : std::span(best).subspan(1)) {
    for (const std::string& value : values) {
      if (read_date(value, other) == read_date(value, best.front())) continue;
      file.refuse(
          fmt::format(
              "column {}: cannot tell the day from the month in {}; set 'dates' to day-first, month-first or "
              "year-first, or list the column in 'categorical'",
              excerpt(column.name), excerpt(value)),
          0);
    }
  }
  return best.front();
}

/// The least value, if a float would blur the differences between the values; else 0.
double origin_for(const std::vector<double>& numbers) {
  constexpr double whole_floats_end = 1 << 24;
  constexpr double finest_spread = 1.0 / 4096;  // of the values' size; floats then give it 2048 steps
  if (numbers.empty()) return 0;
  const auto [low, high] = std::ranges::minmax(numbers);
  const double spread = (high - low) / std::abs(low);
  const bool blurred = std::abs(low) >= whole_floats_end ? spread < 1 : high > low && spread < finest_spread;
  return blurred ? low : 0;
}

}  // namespace

ColumnType infer_type(const Column& column, std::span<const std::string> cells, const Source& source,
                      const ReadOptions& options) {
  const Notation& notation = source.notation;
  ColumnType type = column.type;
  if (type.kind == Kind::text) return type;
  std::vector<std::string> present;
  std::vector<double> numbers;
  for (const std::string& cell : cells) {
    std::string value = normalised(cell);
    if (notation.is_missing(value)) continue;
    if (const std::optional<Amount> amount = notation.read(value)) {
      numbers.push_back(amount->value);
      if (type.unit.empty()) type.unit = amount->unit;
    }
    present.push_back(std::move(value));
  }
  if (present.empty()) return type;

  if (type.kind == Kind::unknown && numbers.size() == present.size()) type.kind = Kind::number;
  if (type.kind == Kind::unknown) {
    const Values values(present.begin(), present.end());
    const std::optional<std::string> pattern = pattern_of_dates(column, values, options.dates, source.lines);
    if (!pattern && !look_like_numbers(values, notation)) return {Kind::text};
    type.kind = pattern ? Kind::date : Kind::number;
    type.pattern = pattern.value_or("");
  }
  if (type.kind == Kind::date) {
    numbers.clear();
    for (const std::string& value : present) numbers.push_back(read_date(value, type.pattern).value_or(NAN));
  }
  std::erase_if(numbers, [](double number) { return !(std::abs(number) <= limits::magnitude); });
  type.origin = origin_for(numbers);
  return type;
}

}  // namespace metahill::table
