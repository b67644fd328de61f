#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <span>

namespace metahill::table {

/// Rows of floats, packed in one block that is allocated once.
class Matrix {
 public:
  /// This many floats past the end of any row may be read, so a vector loop needs no tail.
  static constexpr std::size_t overhang = 16;

  Matrix() = default;
  Matrix(std::size_t most_rows, std::size_t columns);

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  [[nodiscard]] bool full() const { return rows_ == most_rows_; }

  [[nodiscard]] std::span<float> row(std::size_t index) {
    return {cells_.get() + index * columns_, columns_};
  }
  [[nodiscard]] std::span<const float> row(std::size_t index) const {
    return {cells_.get() + index * columns_, columns_};
  }

  std::span<float> add_row() { return row(rows_++); }

  /// Keeps only the given columns, in that order, in place.
  void select(std::span<const std::size_t> kept);

 private:
  struct Free {
    void operator()(float* cells) const { std::free(cells); }
  };

  std::unique_ptr<float, Free> cells_;
  std::size_t rows_ = 0;
  std::size_t most_rows_ = 0;
  std::size_t columns_ = 0;
};

}  // namespace metahill::table
