#include "envs/table/screening.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <utility>

#include <boost/algorithm/string/classification.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "envs/table/identifiers.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/notation.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {
namespace {

constexpr std::string_view digits = "0123456789";

/// The numbers in those names that have the commonest text around them, as in "$3.5" or "3,5 kg".
std::vector<double> numbers_among(const std::vector<std::string>& names) {
  const auto read = [](std::string_view text) {
    const std::optional<Amount> amount = read_amount(text, '.');
    return amount ? amount : read_amount(text, ',');
  };
  std::map<std::string, std::vector<double>> by_unit{{"", {}}};
  for (const std::string& name : names) {
    const std::size_t first = name.find_first_of(digits), end = name.find_last_of(digits) + 1;
    if (first == std::string::npos) continue;
    const bool has_currency = (first == 4 || first == 5) && name[3] == ' ' &&
                              std::all_of(name.begin(), name.begin() + 3, boost::is_upper());
    const bool is_code =
        std::isalpha(static_cast<unsigned char>(name.front())) != 0 && !has_currency;  // E11.9, not USD 5.50
    if (const std::optional<Amount> whole = read(name)) {
      by_unit[""].push_back(whole->value);
    } else if (const std::optional<Amount> part = read(name.substr(first, end - first)); part && !is_code) {
      std::string unit = name.substr(0, first) + name.substr(end);
      std::erase(unit, '-');
      by_unit[unit].push_back(part->value);
    }
  }
  return std::ranges::max_element(by_unit, {}, [](const auto& entry) { return entry.second.size(); })->second;
}

/// Classes may be numbers too: 0 to 99, or half a dozen doses. Measurements have fractions and many values,
/// or leave gaps and come once.
bool label_is_continuous(const Table& table) {
  const std::vector<double> numbers = numbers_among(table.label.categories);
  if (2 * numbers.size() <= table.label.categories.size()) return false;
  constexpr std::size_t few_fractions = 10, few_whole_numbers = 20;
  if (std::ranges::any_of(numbers, [](double number) { return number != std::floor(number); }))
    return numbers.size() > few_fractions || 2 * numbers.size() > table.rows();
  const auto [low, high] = std::ranges::minmax(numbers);
  return numbers.size() > few_whole_numbers && high - low >= static_cast<double>(numbers.size()) &&
         std::ranges::min(table.class_counts()) == 1;
}

bool is_empty(const Table& table, std::size_t feature) {
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (!std::isnan(table.values.row(row)[feature])) return false;
  }
  return true;
}

Identifier as_identifier(const Table& table, std::size_t feature) {
  const Column& column = table.features[feature];
  Identifier identifier{column.name};
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const float value = table.values.row(row)[feature];
    identifier.keys.push_back(std::isnan(value) ? 0
                              : column.is_text()
                                  ? identifier_key(column.categories[static_cast<std::size_t>(value)])
                                  : identifier_key(fmt::to_string(value + column.type.origin)));
  }
  return identifier;
}

/// Whether a column is fit to be a feature. Says so if not, and refuses if in doubt.
bool is_feature(Table& table, std::size_t feature, bool vouched_for, const LineReader& file) {
  const Column& column = table.features[feature];
  const std::string name = excerpt(column.name);
  if (is_empty(table, feature)) {
    table.notes.push_back(name + " is left out, as it is empty");
    return false;
  }
  const Suspicion suspicion = vouched_for ? Suspicion() : suspect_identifier(table, feature);
  if (suspicion.certain) {
    table.notes.push_back(
        fmt::format("{} is left out, as {}; list it in 'keep' to use it", name, suspicion.reason));
    table.identifiers.push_back(as_identifier(table, feature));
    return false;
  }
  if (!suspicion.reason.empty()) {
    file.refuse(fmt::format("{} may be an identifier that gives the class away, as {}. {}, or "
                            "list it in 'keep' if it is a measurement",
                            name, suspicion.reason,
                            suspicion.repeats ? "Name it in 'groups'" : "List it in 'ignore'"),
                0);
  }
  if (column.categories.size() > limits::categories) {
    file.refuse(fmt::format("{} has {} different texts, past the limit of {}; list it in 'ignore'", name,
                            column.categories.size(), limits::categories),
                0);
  }
  return true;
}

}  // namespace

void screen_label(Table& table, bool vouched_for, const LineReader& file) {
  const std::vector<std::string>& classes = table.label.categories;
  const auto refuse = [&](const std::string& cause) {
    file.refuse(fmt::format("the label {} {}", excerpt(table.label.name), cause), 0);
  };
  constexpr std::size_t few = 10;
  if (classes.size() == 1) refuse("has one class only, " + excerpt(classes.front()));
  if (!vouched_for && label_is_continuous(table)) {
    refuse(
        fmt::format("is continuous, with {} different numbers in {} rows, and a learner here names a class. "
                    "Set 'label' to another column, or list it in 'categorical' if its numbers are classes",
                    classes.size(), table.rows()));
  }
  if (classes.size() > limits::categories || (classes.size() > few && 2 * classes.size() > table.rows())) {
    refuse(
        fmt::format("has {} different values in {} rows, which is no set of classes (the limit is {}); set "
                    "'label' to another column",
                    classes.size(), table.rows(), limits::categories));
  }
  const std::vector<std::size_t> counts = table.class_counts();
  std::vector<std::string> lone;
  for (std::size_t index = 0; index < counts.size(); ++index) {
    if (counts[index] == 1) lone.push_back(classes[index]);
  }
  if (!lone.empty())
    table.notes.push_back("a class of one row is trained on but never held out: " + listed(lone));
}

void screen_features(Table& table, const std::set<std::size_t>& vouched_for, const LineReader& file) {
  if (table.values.is_sparse()) return;  // it holds only numbers, which the format vouches for
  std::vector<std::size_t> chosen;
  for (std::size_t feature = 0; feature < table.features.size(); ++feature) {
    if (is_feature(table, feature, vouched_for.contains(table.features[feature].position), file))
      chosen.push_back(feature);
  }
  if (chosen.empty()) {
    file.refuse(fmt::format("no column is left to learn from{}{}", table.notes.empty() ? "" : ": ",
                            fmt::join(table.notes, ". ")),
                0);
  }
  std::stable_partition(chosen.begin(), chosen.end(),
                        [&](std::size_t feature) { return !table.features[feature].is_text(); });
  table.values.select(chosen);
  std::vector<Column> features;
  features.reserve(chosen.size());
  for (const std::size_t feature : chosen) features.push_back(std::move(table.features[feature]));
  table.features = std::move(features);
}

void note_digits_in_text(Table& table, const std::vector<Column>& declared) {
  constexpr std::size_t few = 10;
  const auto has_digit = [](const std::string& text) {
    return text.find_first_of(digits) != std::string::npos;
  };
  for (const Column& column : table.features) {
    const std::vector<std::string>& texts = column.categories;
    if (texts.size() <= few || declared[column.position].is_text() ||
        2 * std::ranges::count_if(texts, has_digit) <= std::ssize(texts))
      continue;
    table.notes.push_back(
        fmt::format("{} is read as {} categories, such as {}. If they are dates or amounts, write them as "
                    "2021-09-29 or 120.5; if not, list it in 'categorical'",
                    excerpt(column.name), texts.size(), excerpt(*std::ranges::find_if(texts, has_digit))));
  }
}

void screen_centuries(Table& table, const Table* training, const LineReader& file) {
  constexpr double century = 100 * 365.25 * 24 * 60 * 60;
  for (std::size_t feature = 0; feature < table.features.size(); ++feature) {
    const Column& column = table.features[feature];
    if (column.type.pattern.find("%y") == std::string::npos) continue;
    std::vector<double> dates;
    for (const Table* part : {&std::as_const(table), training}) {
      for (std::size_t row = 0; part != nullptr && row < part->rows(); ++row) {
        if (const float date = part->values.row(row)[feature]; !std::isnan(date)) dates.push_back(date);
      }
    }
    std::ranges::sort(dates);
    // Round the century, the widest gap between the dates should be the one that holds the pivot.
    const auto is_wider = [&](double one, double next) {
      return next - one >= century - (dates.back() - dates.front());
    };
    const std::string reading =
        excerpt(column.name) + " has years of two digits, which are read as 1969 to 2068";
    if (std::ranges::adjacent_find(dates, is_wider) != dates.end())
      file.refuse(reading + ", but they seem to run across 1969. Write them in full, or list it in 'ignore'",
                  0);
    if (training == nullptr) table.notes.push_back(reading);
  }
}

void screen_test_classes(Table& test, const Table& training, const LineReader& file) {
  const std::size_t known = training.label.categories.size();
  const auto unseen = std::span(test.label.categories).subspan(known);
  const auto rows = std::ranges::count_if(test.classes, [&](std::size_t index) { return index >= known; });
  if (rows == std::ssize(test.classes)) {
    file.refuse(fmt::format("no class of the test file ({}) is in the training file ({})", listed(unseen),
                            listed(training.label.categories)),
                0);
  }
  if (rows > 0) {
    test.notes.push_back(fmt::format("the training file lacks the class {}, so {} test rows count as wrong",
                                     listed(unseen), rows));
  }
}

}  // namespace metahill::table
