#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

namespace metahill::table {

/// Rows of floats. A dense one is packed in one block that is allocated once; a sparse one leaves zeros out.
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t most_rows, std::size_t columns);
  [[nodiscard]] static Matrix sparse(std::size_t most_rows, std::size_t columns);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] bool full() const { return rows_ == most_rows_; }
  [[nodiscard]] bool is_sparse() const { return !starts_.empty(); }

  /// The values that a row holds: all of them, unless it is sparse.
  [[nodiscard]] std::span<const float> row(std::size_t index) const {
    if (is_sparse()) return std::span(held_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
    return {cells_.get() + index * columns_, columns_};
  }

  /// Calls `visit` with the column and the value of each that a row holds.
  template <class Visit>
  void for_each_held(std::size_t index, Visit visit) const {
    const std::span<const float> values = row(index);
    if (is_sparse()) {
      for (std::size_t i = 0; i < values.size(); ++i) visit(held_columns_[starts_[index] + i], values[i]);
    } else {
      for (std::size_t column = 0; column < values.size(); ++column) visit(column, values[column]);
    }
  }

  // Of a dense one.
  [[nodiscard]] std::span<float> edit_row(std::size_t index) {
    return {cells_.get() + index * columns_, columns_};
  }
  std::span<float> add_row() { return edit_row(rows_++); }
  /// Keeps only the given columns, in that order, in place.
  void select(std::span<const std::size_t> kept);

  // Of a sparse one.
  void add_value(std::uint32_t column, float value);
  void end_row();

 private:
  struct Free {
    void operator()(float* cells) const { std::free(cells); }
  };

  std::unique_ptr<float, Free> cells_;
  std::size_t rows_ = 0;
  std::size_t most_rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<std::size_t> starts_;  // of each sparse row in the two below, and then their end
  std::vector<std::uint32_t> held_columns_;
  std::vector<float> held_;
};

}  // namespace metahill::table
