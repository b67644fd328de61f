#pragma once

#include <vector>

#include "envs/table/groups.hpp"
#include "envs/table/split.hpp"
#include "metahill/api/declarations.hpp"

namespace metahill::table {

/// Which rows each run of a study trains on and is tested on. A test file's rows are numbered after the
/// table's.
///
/// Tuning picks one winner for all runs, so it must see no row that any of them is tested on. Where runs
/// split the table at random, it gets rows of its own, which those runs only ever train on.
class Design {
 public:
  [[nodiscard]] static std::vector<Parameter> parameters();

  /// `test` is the test file, or null. Throws ParameterError.
  Design(const Table& table, const Table* test, const Parameters& parameters);

  [[nodiscard]] Split reported(std::uint64_t study_seed, int seed, Random& layout) const;
  /// Throws ParameterError if no rows were kept for it.
  [[nodiscard]] Split for_tuning(std::uint64_t study_seed, Random& layout) const;

  [[nodiscard]] bool holds_out() const { return kind_ != Kind::none; }
  /// How many classes the folds test between them; 0 without folds.
  [[nodiscard]] std::size_t classes_in_a_round() const { return classes_in_a_round_; }
  [[nodiscard]] const Sampling& sampling() const { return sampling_; }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

 private:
  enum class Kind { none, share, folds, ordered, file };

  [[nodiscard]] Split set_aside(std::uint64_t study_seed) const;
  [[nodiscard]] Split in_order(std::size_t rows, double share) const;
  [[nodiscard]] Split rows_of(const Split& groups, std::span<const std::uint32_t> also_trained = {}) const;
  void check_random_splits(const Table& table);
  void check_ordered_split(const Table& table);

  Kind kind_;
  bool ordered_;
  double share_, tuning_share_;
  std::size_t folds_, test_rows_, classes_in_a_round_ = 0;
  Groups groups_;
  std::vector<std::uint32_t> all_groups_;
  Sampling sampling_;
  std::vector<std::string> notes_;
};

}  // namespace metahill::table
