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
  /// Row by row, with the padding.
  std::span<Pack> packs() { return packs_; }
  [[nodiscard]] std::span<const Pack> packs() const { return packs_; }

  /// Calls `show` with the values row by row, without the padding, and keeps what it leaves there.
  template <class Show>
  void show(Show show) {
    std::vector<float> values(rows_ * columns_);
    for (std::size_t i = 0; i < rows_; ++i) std::ranges::copy(row(i), values.data() + i * columns_);
    show(values);
    for (std::size_t i = 0; i < rows_; ++i)
      std::copy_n(values.data() + i * columns_, columns_, row(i).begin());
  }

 private:
  std::size_t rows_, columns_, stride_;
  std::vector<Pack> packs_;
};

// Each value of a product is summed in one lane, term by term. So its bits depend neither on the number of
// lanes nor on the other rows. Only in `multiply` is a lone row summed in another order.

/// product = a b, plus `offset` in each row if there is one.
void multiply(const Matrix& a, const Matrix& b, Matrix& product, std::span<const Pack> offset = {});
/// product = a' b
void multiply_transposed(const Matrix& a, const Matrix& b, Matrix& product);
/// to = from'
void transpose(const Matrix& from, Matrix& to);
/// The one row of `sums` becomes the sum of the rows of `values`.
void sum_rows(const Matrix& values, Matrix& sums);
[[nodiscard]] float sum_of_squares(const Matrix& values);

}  // namespace metahill
