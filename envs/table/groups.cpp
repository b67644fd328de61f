#include "envs/table/groups.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <unordered_set>

#include <boost/pending/disjoint_sets.hpp>
#include <fmt/format.h>

#include "metahill/api/parameters.hpp"
#include "metahill/api/random.hpp"

namespace metahill::table {
namespace {

using Keys = std::vector<std::uint64_t>;

/// A hash of each row's features. Zeros add nothing to it, so sparse and dense rows agree. It is never 0.
Keys feature_keys(const Table& table) {
  Keys weights(table.features.size());
  for (std::size_t column = 0; column < weights.size(); ++column) weights[column] = mix({column}) | 1U;
  Keys keys(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    std::uint64_t sum = 0;
    table.values.for_each_held(row, [&](std::size_t column, float value) {
      const auto bits = std::bit_cast<std::uint32_t>(value + 0.F);  // -0 is 0
      sum += weights[column] * (bits ^ (bits >> 16U));
    });
    keys[row] = std::max<std::uint64_t>(1, mix({sum}));
  }
  return keys;
}

/// Whether the features allow no more combinations than there are rows. Equal rows are then bound to come up,
/// and are no sign of copying.
bool rows_must_repeat(const Table& table) {
  if (table.values.is_sparse()) return false;
  std::size_t combinations = 1;
  for (std::size_t feature = 0; feature < table.features.size(); ++feature) {
    std::unordered_set<std::uint32_t> values;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      values.insert(std::bit_cast<std::uint32_t>(table.values.row(row)[feature]));
      if (combinations * values.size() > table.rows()) return false;
    }
    combinations *= values.size();
  }
  return true;
}

/// Rows, joined into ever fewer sets.
class RowSets {
 public:
  explicit RowSets(std::size_t rows) : rows_(rows), sets_(rows) {}

  /// Joins the rows that have the same key, unless it is 0. Returns how many repeat an earlier one's.
  std::size_t join(const Keys& keys) {
    std::vector<std::pair<std::uint64_t, std::size_t>> sorted(rows_);
    for (std::size_t row = 0; row < rows_; ++row) sorted[row] = {keys[row], row};
    std::ranges::sort(sorted);
    std::size_t repeats = 0;
    for (std::size_t i = 1; i < rows_; ++i) {
      if (sorted[i].first == 0 || sorted[i].first != sorted[i - 1].first) continue;
      sets_.union_set(sorted[i].second, sorted[i - 1].second);
      ++repeats;
    }
    return repeats;
  }

  [[nodiscard]] std::size_t largest() {
    std::vector<std::size_t> sizes(rows_);
    for (std::size_t row = 0; row < rows_; ++row) ++sizes[sets_.find_set(row)];
    return std::ranges::max(sizes);
  }

  /// Each row's set, numbered in the order of their first rows.
  [[nodiscard]] std::vector<std::uint32_t> numbered() {
    constexpr std::uint32_t unseen = -1;
    std::vector<std::uint32_t> number_of_set(rows_, unseen), numbers;
    std::uint32_t next = 0;
    for (std::size_t row = 0; row < rows_; ++row) {
      std::uint32_t& number = number_of_set[sets_.find_set(row)];
      if (number == unseen) number = next++;
      numbers.push_back(number);
    }
    return numbers;
  }

 private:
  std::size_t rows_;
  boost::disjoint_sets_with_storage<> sets_;
};

/// A group counts as of its commonest class. The only group of a class is never held out, so if other groups
/// have rows of that class too, it is put among the commonest groups instead.
std::vector<int> classes_of_groups(const Table& table, const std::vector<std::uint32_t>& of_row) {
  const std::size_t groups = std::ranges::max(of_row) + 1;
  if (groups == table.rows()) return table.classes;
  std::map<std::pair<std::uint32_t, int>, std::size_t> counts;
  for (std::size_t row = 0; row < table.rows(); ++row) ++counts[{of_row[row], table.classes[row]}];
  std::vector<int> classes(groups);
  std::vector<std::size_t> most(groups), groups_with(table.label.categories.size()), groups_of = groups_with;
  for (const auto& [key, count] : counts) {
    const auto [group, index] = key;
    ++groups_with[index];
    if (count > most[group]) std::tie(most[group], classes[group]) = std::pair(count, index);
  }
  for (const int index : classes) ++groups_of[index];
  const auto commonest = static_cast<int>(std::ranges::max_element(groups_of) - groups_of.begin());
  std::ranges::replace_if(
      classes, [&](int index) { return groups_of[index] == 1 && groups_with[index] > 1; }, commonest);
  return classes;
}

std::size_t count_among(const Keys& keys, Keys known) {
  std::ranges::sort(known);
  return std::ranges::count_if(
      keys, [&](std::uint64_t key) { return key != 0 && std::ranges::binary_search(known, key); });
}

/// Each row's features and class, in no order of the file's.
Keys sorted_rows(Keys keys, const Table& table) {
  for (std::size_t row = 0; row < keys.size(); ++row) keys[row] += table.classes[row];
  std::ranges::sort(keys);
  return keys;
}

}  // namespace

Groups find_groups(const Table& table, bool copies) {
  Groups groups;
  RowSets sets(table.rows());
  std::size_t largest = 1;
  const auto swallows_table = [&] {
    const std::size_t before = std::exchange(largest, sets.largest());
    return largest > before && 2 * largest > table.rows();
  };
  for (const Identifier& identifier : table.identifiers) {
    sets.join(identifier.keys);
    if (swallows_table() && !identifier.is_given) {
      throw ParameterError(
          "groups",
          fmt::format("{} looks like an identifier, but keeping its equal values on one side of a split "
                      "makes one group of {} of the {} rows. Set `groups` to the column that says which "
                      "rows belong together, or to none",
                      excerpt(identifier.name), largest, table.rows()));
    }
    groups.notes.push_back(
        fmt::format("rows with the same {} stay on one side of a split", excerpt(identifier.name)));
  }
  if (const std::size_t repeats = copies && !rows_must_repeat(table) ? sets.join(feature_keys(table)) : 0) {
    if (swallows_table()) {
      throw ParameterError(
          "copies",
          fmt::format("keeping rows with the same features on one side of a split makes one group of {} "
                      "of the {} rows. If they are separate observations, set `copies: independent`",
                      largest, table.rows()));
    }
    groups.notes.push_back(
        fmt::format("rows that copy another's features stay on its side of a split: {}", repeats));
  }
  groups.of_row = sets.numbered();
  groups.classes = classes_of_groups(table, groups.of_row);
  return groups;
}

std::vector<std::string> describe_overlap(const Table& training, const Table& test, bool copies) {
  const Keys trained = feature_keys(training), tested = feature_keys(test);
  const std::size_t repeats = count_among(tested, trained);
  if (repeats == test.rows() && ((copies && !rows_must_repeat(training)) ||
                                 sorted_rows(trained, training) == sorted_rows(tested, test))) {
    throw ParameterError(
        "test_file",
        "every row of the test file is in the training file, so nothing is held out. Give other "
        "rows, or leave `test_file` out to split the table; `test: 0` scores the training rows");
  }
  std::vector<std::string> notes;
  if (repeats > 0)
    notes.push_back(
        fmt::format("{} of the {} test rows have the features of a training row", repeats, test.rows()));
  for (const Identifier& identifier : test.identifiers) {
    const auto own = std::ranges::find(training.identifiers, identifier.name, &Identifier::name);
    if (const std::size_t shared = count_among(identifier.keys, own->keys)) {
      notes.push_back(fmt::format("{} of the {} test rows have the {} of a training row", shared, test.rows(),
                                  excerpt(identifier.name)));
    }
  }
  return notes;
}

}  // namespace metahill::table
