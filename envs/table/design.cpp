#include "envs/table/design.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "metahill/support/digest.hpp"

namespace metahill::table {
namespace {

constexpr float usual_share = 0.3F;

std::vector<std::uint32_t> counting(std::size_t count, std::uint32_t first = 0) {
  std::vector<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

std::set<int> classes_of(std::span<const std::uint32_t> rows, const Table& table) {
  std::set<int> classes;
  for (const std::uint32_t row : rows) classes.insert(table.classes[row]);
  return classes;
}

/// Whether a column of dates goes down from the first row to the last, and none goes up.
bool is_newest_first(const Table& table) {
  bool falls = false;
  for (std::size_t feature = 0; feature < table.features.size(); ++feature) {
    if (table.features[feature].type.kind != ColumnType::Kind::date) continue;
    std::vector<float> dates;
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (const float date = table.values.row(row)[feature]; !std::isnan(date)) dates.push_back(date);
    }
    if (dates.empty() || dates.front() == dates.back()) continue;
    if (std::ranges::is_sorted(dates)) return false;
    falls = falls || std::ranges::is_sorted(dates, std::greater());
  }
  return falls;
}

}  // namespace

std::vector<Parameter> Design::parameters() {
  return {Parameter::real("test", 0.3, "the share of each class that is held out").within(0, 0.95),
          Parameter::integer("folds", 0,
                             "cross-validate instead: seeds 1 to k are the k folds, the next k a repeat")
              .within(0, 1e6),
          Parameter::choice("split", {"random", "ordered"},
                            "`ordered` holds out the last rows, as for a time series"),
          Parameter::file("test_file", "held-out rows instead, matched by column name"),
          Parameter::choice("copies", {"together", "independent"},
                            "whether rows with the same features stay on one side of a split"),
          Parameter::real(
              "tuning_rows", 0,
              "the share of the rows that tuning gets, and that no reported run is tested on; with a test "
              "file or an ordered split it gets all the training rows")
              .within(0, 0.9)
              .preset("tuning", 0.3)};
}

Design::Design(const Table& table, const Table* test, const Parameters& parameters)
    : ordered_(parameters.text("split") == "ordered"),
      share_(parameters.real("test")),
      tuning_share_(parameters.real("tuning_rows")),
      folds_(parameters.integer("folds")),
      test_rows_(test != nullptr ? test->rows() : 0) {
  if (folds_ > 0 && (test != nullptr || ordered_))
    throw ParameterError("folds",
                         "they cannot go with a `test_file` or with `split: ordered`; leave one out");
  kind_ = test != nullptr ? Kind::file
          : folds_ > 0    ? Kind::folds
          : share_ == 0   ? Kind::none
          : ordered_      ? Kind::ordered
                          : Kind::share;
  if (share_ == 0) share_ = usual_share;  // tuning needs one all the same
  sampling_.fixed_test = kind_ == Kind::file || kind_ == Kind::ordered;

  const bool copies = parameters.text("copies") == "together";
  const bool tuned = tuning_share_ > 0;
  if (kind_ == Kind::file) notes_ = describe_overlap(table, *test, copies);
  if (kind_ == Kind::none || (kind_ == Kind::file && !tuned)) {
    groups_ = {counting(table.rows()), table.classes};
  } else {
    groups_ = find_groups(table, copies);
    notes_.insert(notes_.end(), groups_.notes.begin(), groups_.notes.end());
  }
  all_groups_ = counting(groups_.classes.size());

  if (kind_ == Kind::ordered) check_ordered_split(table);
  if (kind_ == Kind::share || kind_ == Kind::folds) check_random_splits(table);
  if (Random any; holds_out()) {  // one split tells the rule, however its keys were written
    const std::vector<std::uint32_t> rows = reported(0, 1, any).test;
    sampling_.split = digest({reinterpret_cast<const char*>(rows.data()), std::span(rows).size_bytes()});
  }
  if (Random any; tuned && holds_out() && for_tuning(0, any).test.empty()) {
    throw ParameterError(
        "tuning_rows",
        "the table is too small to hold out a row for tuning; give fixed parameters, or raise "
        "`tuning_rows` or `test`");
  }
}

// Every run holds out about as many groups, so any one split will do.
void Design::check_random_splits(const Table& table) {
  Random any;
  const auto [testable, kept] = set_aside(0);
  const std::size_t rows = groups_.of_row.size();
  const std::string why =
      all_groups_.size() == rows
          ? ""
          : fmt::format("; its {} rows are in {} groups, which `groups` and `copies` control", rows,
                        all_groups_.size());
  if (kind_ == Kind::folds) {
    const Split whole_round = hold_out_fold(testable, groups_.classes, 1, 0, any);
    const std::size_t most = whole_round.test.size();
    classes_in_a_round_ = classes_of(rows_of(whole_round).test, table).size();
    if (folds_ == 1 || folds_ > most) {
      throw ParameterError("folds", fmt::format("give at least 2, and at most {} for this table{}{}", most,
                                                kept.empty() ? "" : " when tuning has some of it", why));
    }
    sampling_.test_to_training = 1 / static_cast<double>(folds_ - 1);
    sampling_.round = static_cast<int>(folds_);
  } else {
    const Split split = hold_out(testable, groups_.classes, share_, any);
    if (split.test.empty())
      throw ParameterError("test",
                           "that share holds out no row of so small a table; raise it, or give 0" + why);
    // Rows that are never tested on do not count: the mean over runs is a mean over the others.
    sampling_.test_to_training =
        static_cast<double>(split.test.size()) / static_cast<double>(split.training.size());
  }
  if (!kept.empty()) {
    notes_.push_back(
        fmt::format("tuning has {:.0f}% of the rows to itself: runs train on them, but are tested on "
                    "the others only",
                    100 * tuning_share_));
  }
}

void Design::check_ordered_split(const Table& table) {
  if (is_newest_first(table))
    throw ParameterError(
        "split", "the dates run backwards, so it would train on the future; put the oldest row first");
  const Split split = in_order(table.rows(), share_);
  const std::size_t left_out = table.rows() - split.training.size() - split.test.size();
  if (split.test.empty() && left_out == 0)
    throw ParameterError("test", "that share holds out no row of so small a table; raise it, or give 0");
  if (split.test.empty()) {
    throw ParameterError(
        "split",
        "each of the last rows shares its identifier or its features with an earlier one. If that "
        "is as it should be, set `groups: none` or `copies: independent`");
  }
  const std::set<int> trained = classes_of(split.training, table);
  if (trained.size() == 1 || std::ranges::none_of(split.test, [&](std::uint32_t row) {
        return trained.contains(table.classes[row]);
      })) {
    throw ParameterError("split",
                         "the table seems to be sorted by class, so its first rows cannot teach its last");
  }
  if (left_out > 0)
    notes_.push_back(fmt::format(
        "late rows are not tested on if their group began among the training rows: {}", left_out));
}

Split Design::reported(std::uint64_t study_seed, int seed, Random& layout) const {
  const std::size_t rows = groups_.of_row.size();
  if (kind_ == Kind::none || kind_ == Kind::file) return {counting(rows), counting(test_rows_, rows)};
  if (kind_ == Kind::ordered) return in_order(rows, share_);
  const auto [testable, kept] = set_aside(study_seed);
  if (kind_ == Kind::share) return rows_of(hold_out(testable, groups_.classes, share_, layout), kept);
  Random round(mix({study_seed, 0, (seed - 1) / folds_}));
  return rows_of(hold_out_fold(testable, groups_.classes, folds_, (seed - 1) % folds_, round), kept);
}

Split Design::for_tuning(std::uint64_t study_seed, Random& layout) const {
  const std::size_t rows = groups_.of_row.size();
  if (kind_ == Kind::none) return {counting(rows)};
  if (tuning_share_ == 0)
    throw ParameterError("tuning_rows", "tuning needs rows of its own; give a share above 0");
  if (ordered_) return in_order(kind_ == Kind::file ? rows : in_order(rows, share_).training.size(), share_);
  const std::vector<std::uint32_t> own = kind_ == Kind::file ? all_groups_ : set_aside(study_seed).test;
  return rows_of(hold_out(own, groups_.classes, share_, layout));
}

/// The groups that reported runs may be tested on, and those that tuning has.
Split Design::set_aside(std::uint64_t study_seed) const {
  Random random(mix({study_seed, 1}));
  return hold_out(all_groups_, groups_.classes, tuning_share_, random);
}

/// Holds out the last share of the first `rows`, but for those of a group that began before.
Split Design::in_order(std::size_t rows, double share) const {
  const std::size_t cut = std::max<std::size_t>(1, rows - std::lround(share * static_cast<double>(rows)));
  const std::uint32_t last_trained = std::ranges::max(std::span(groups_.of_row).first(cut));
  Split split{counting(cut)};
  for (std::size_t row = cut; row < rows; ++row) {
    if (groups_.of_row[row] > last_trained) split.test.push_back(row);
  }
  return split;
}

Split Design::rows_of(const Split& groups, std::span<const std::uint32_t> also_trained) const {
  Split rows;
  std::vector<std::vector<std::uint32_t>*> side(all_groups_.size());
  for (const std::uint32_t group : groups.training) side[group] = &rows.training;
  for (const std::uint32_t group : also_trained) side[group] = &rows.training;
  for (const std::uint32_t group : groups.test) side[group] = &rows.test;
  for (std::uint32_t row = 0; row < groups_.of_row.size(); ++row) {
    if (std::vector<std::uint32_t>* const list = side[groups_.of_row[row]]) list->push_back(row);
  }
  return rows;
}

}  // namespace metahill::table
