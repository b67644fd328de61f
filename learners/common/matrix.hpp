#pragma once

#include <span>
#include <vector>

#include "metahill/simd/kernels.hpp"

namespace metahill {

/// A matrix of one run, zero at first. A row's values fill the lanes, so each row is padded to whole packs.
class Matrix {
 public:
  Matrix(std::size_t rows, std::size_t columns)
      : rows_(rows),
        columns_(columns),
        stride_((columns + lane_count<Pack> - 1) / lane_count<Pack>),
        packs_(rows * stride_) {}

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }
  /// The packs in a row.
  [[nodiscard]] std::size_t stride() const { return stride_; }

  std::span<float> row(std::size_t i) { return {floats(packs_.data() + i * stride_), columns_}; }
  [[nodiscard]] std::span<const float> row(std::size_t i) const {
    return {floats(packs_.data() + i * stride_), columns_};
  }
  /// The pack that holds a value.
  Pack& pack(std::size_t row, std::size_t column) {
    return packs_[row * stride_ + column / lane_count<Pack>];
  }
  [[nodiscard]] const Pack& pack(std::size_t row, std::size_t column) const {
    return packs_[row * stride_ + column / lane_count<Pack>];
  }
  /// Row i becomes row `chosen[i]` of `all`, which has no padding.
  void take_rows(std::span<const float> all, std::span<const std::size_t> chosen) {
    const std::size_t columns = columns_;  // copies that a store cannot change
    const std::size_t stride = stride_;
    for (std::size_t j = 0; j < columns; j += lane_count<Pack>) {
      const PackMask used = first_lanes(columns - j);
      Pack* to = &pack(0, j);
      for (std::size_t i = 0; i < chosen.size(); ++i)
        to[i * stride] = Pack::load(&all[chosen[i] * columns + j], used);
    }
  }
  /// Row by row, with the padding.
  std::span<Pack> packs() { return packs_; }
  [[nodiscard]] std::span<const Pack> packs() const { return packs_; }

  /// Calls `show` with the values row by row, or else column by column, and keeps what it leaves there.
  template <class Show>
  void show(bool by_rows, Show show) {
    std::vector<float> values(rows_ * columns_);
    const auto each = [&](auto move) {
      for (std::size_t i = 0; i < rows_; ++i) {
        for (std::size_t j = 0; j < columns_; ++j)
          move(row(i)[j], values[by_rows ? i * columns_ + j : j * rows_ + i]);
      }
    };
    each([](float own, float& shown) { shown = own; });
    show(values);
    each([](float& own, float shown) { own = shown; });
  }

 private:
  std::size_t rows_, columns_, stride_;
  std::vector<Pack> packs_;
};

/// What a unit makes of its sum: h = f(sum).
enum class Activation { none, relu, tanh, logistic };

/// What is done to each value of a product while it is in a register, which saves a pass over the matrix.
struct Finish {
  const Pack* offset = nullptr;  ///< a row to add
  bool rectified = false;        ///< negative values become 0
  /// In place of that: the product's matrix first holds such units' outputs, and each value is multiplied by
  /// f' there.
  Activation back_through = Activation::none;
};

// Each value of a product is summed in one lane, term by term. So its bits depend neither on the number of
// lanes nor on the other rows. Only a lone row in `multiply`, and a long `sum_rows`, have another order.

/// product = a b
void multiply(const Matrix& a, const Matrix& b, Matrix& product, const Finish& finish = {});
/// product = a' b
void multiply_transposed(const Matrix& a, const Matrix& b, Matrix& product, const Finish& finish = {});
/// to = from'
void transpose(const Matrix& from, Matrix& to);
/// The one row of `sums` becomes the sum of the rows of `values`.
void sum_rows(const Matrix& values, Matrix& sums);

/// Of the values of several matrices.
class SumOfSquares {
 public:
  void add(const Matrix& values);
  [[nodiscard]] float total() const { return sum_of_lanes(detail::sum_by_halves(parts_)); }

 private:
  std::array<Pack, parts_of_a_sum / lane_count<Pack>> parts_{};  ///< column j goes to part j % 16
};

}  // namespace metahill
