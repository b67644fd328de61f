#include "envs/table/dates.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <ctime>

#include "metahill/support/numbers.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

/// Removes what `pattern` matches from the start of `rest`, which must end in a NUL.
bool take_matching(std::string_view& rest, const char* pattern, std::tm& time) {
  std::tm found = time;
  const char* const end = strptime(rest.data(), pattern, &found);
  if (end == nullptr) return false;
  rest.remove_prefix(end - rest.data());
  time = found;
  return true;
}

bool take_time_of_day(std::string_view& rest, std::tm& time) {
  // Minutes have two digits, which tells a time from a ratio such as 16:9.
  if (leading_digits(rest.substr(rest.find(':') + 1)) != 2) return false;
  return std::ranges::any_of(std::array{"%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"},
                             [&](const char* pattern) { return take_matching(rest, pattern, time); });
}

double take_fraction(std::string_view& rest) {
  if (!rest.starts_with('.')) return 0;
  const std::string_view fraction = rest.substr(0, 1 + leading_digits(rest.substr(1)));
  rest.remove_prefix(fraction.size());
  return parse_number(fraction).value_or(0);
}

}  // namespace

std::vector<std::string> date_patterns(DateOrder order) {
  std::vector<std::string> patterns{"%Y-%m-%d",     "%Y/%m/%d", "%Y.%m.%d", "%Y-%m",     "%d %b %Y",
                                    "%d-%b-%Y",     "%d-%b-%y", "%b %d %Y", "%b %d, %Y", "%d %b %y",
                                    "%d/%b/%Y",     "%d/%b/%y", "%b %Y",    "%b-%Y",     "%a, %b %d, %Y",
                                    "%a, %d %b %Y", ""};
  const auto add = [&](DateOrder kind, std::initializer_list<const char*> more) {
    if (order == DateOrder::any || order == kind) patterns.insert(patterns.end(), more.begin(), more.end());
  };
  add(DateOrder::day_first, {"%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%d/%m/%y", "%d-%m-%y", "%d.%m.%y"});
  add(DateOrder::month_first, {"%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y", "%m-%d-%y"});
  add(DateOrder::year_first, {"%y/%m/%d", "%y-%m-%d"});
  return patterns;
}

std::string from_java_pattern(std::string_view java) {
  using Field = std::pair<std::string_view, std::string_view>;
  constexpr std::array<Field, 12> fields{{{"yyy", "%Y"},
                                          {"yy", "%y"},
                                          {"y", "%Y"},
                                          {"MMM", "%b"},
                                          {"M", "%m"},
                                          {"d", "%d"},
                                          {"E", "%a"},
                                          {"H", "%H"},
                                          {"h", "%I"},
                                          {"m", "%M"},
                                          {"s", "%S"},
                                          {"a", "%p"}}};
  std::string pattern;
  bool literal = false;
  // The fraction and the zone come last, and `read_date` takes them unasked.
  while (!java.empty() && (literal || !(java.starts_with(".S") || java.find_first_of("ZXz") == 0))) {
    const auto* field =
        std::ranges::find_if(fields, [&](const Field& f) { return java.starts_with(f.first); });
    if (!literal && field != fields.end()) {
      pattern += field->second;
      java.remove_prefix(std::min(java.size(), java.find_first_not_of(java.front())));
      continue;
    }
    if (java.front() == '\'') {
      literal = !literal;
    } else {
      pattern.append(java.front() == '%' ? 2 : 1, java.front());
    }
    java.remove_prefix(1);
  }
  return pattern;
}

std::optional<double> read_date(std::string_view text, const std::string& pattern) {
  const std::string terminated(text);
  std::string_view rest = terminated;
  std::tm time{.tm_mday = 1, .tm_year = 70};
  if (!take_matching(rest, pattern.c_str(), time)) return std::nullopt;
  if (pattern.empty()) {
    if (!take_time_of_day(rest, time)) return std::nullopt;
  } else if (rest.find_first_of("T ") == 0) {
    rest.remove_prefix(1);
    take_time_of_day(rest, time);
  }
  const double fraction = take_fraction(rest);
  const bool has_time = text.find(':') != std::string_view::npos || pattern.find("%H") != std::string::npos;
  if (has_time) take_matching(rest, " %z", time);

  using namespace std::chrono;
  const year_month_day date{year(1900 + time.tm_year), month(1 + time.tm_mon), day(time.tm_mday)};
  // %Y also takes the 21 of 21/09/28.
  if ((!rest.empty() && trimmed(rest) != "UTC") || !date.ok() || date.year() < year(1000))
    return std::nullopt;
  const seconds whole = sys_days(date).time_since_epoch() + hours(time.tm_hour) + minutes(time.tm_min) +
                        seconds(time.tm_sec - time.tm_gmtoff);
  return static_cast<double>(whole.count()) + fraction;
}

}  // namespace metahill::table
