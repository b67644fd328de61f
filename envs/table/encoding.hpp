#pragma once

#include "envs/table/table.hpp"
#include "metahill/api/parameters.hpp"

namespace metahill::table {

/// Turns a row into senses: numbers standardised, with the mean for a missing one; a 1 for its category among
/// each text column's; and a constant 1. Means and deviations come from the training rows alone.
class Encoding {
 public:
  [[nodiscard]] static Texts sense_names(const Table& table);

  /// `fills` says whether any row that it will meet has a missing value.
  Encoding(const Table& table, std::span<const std::uint32_t> training, bool standardise, bool fills = true);

  /// `values` are the table's, or its test file's.
  void encode(const Matrix& values, std::size_t row, std::span<float> senses) const;

 private:
  void encode_dense(std::span<const float> row, std::span<float> senses) const;
  template <class Convert>
  void encode_numbers(const float* row, float* senses, Convert convert) const;
  void encode_categories(std::span<const float> row, float* senses) const;

  const Table& table_;
  bool scales_, fills_;
  std::size_t numbers_;  ///< the columns that hold them come first
  std::vector<float> centre_, scale_, filler_;
  std::vector<float> zeros_;  ///< the senses of a row of zeros
};

}  // namespace metahill::table
