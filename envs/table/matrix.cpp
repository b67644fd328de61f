#include "envs/table/matrix.hpp"

#include <algorithm>
#include <new>
#include <vector>

#include <sys/mman.h>

namespace metahill::table {

Matrix::Matrix(std::size_t most_rows, std::size_t columns) : most_rows_(most_rows), columns_(columns) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  constexpr std::size_t cache_line = 64;
  const std::size_t needed = std::max<std::size_t>(1, most_rows * columns) * sizeof(float);
  const std::size_t alignment = needed >= huge_page ? huge_page : cache_line;
  const std::size_t bytes = (needed + alignment - 1) / alignment * alignment;
  cells_.reset(static_cast<float*>(std::aligned_alloc(alignment, bytes)));
  if (!cells_) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  // Rows are visited in shuffled order; on small pages nearly each one would miss the TLB.
  if (alignment == huge_page) madvise(cells_.get(), bytes, MADV_HUGEPAGE);
#endif
}

Matrix Matrix::sparse(std::size_t most_rows, std::size_t columns) {
  Matrix matrix;
  matrix.most_rows_ = most_rows;
  matrix.columns_ = columns;
  matrix.starts_ = {0};
  return matrix;
}

void Matrix::add_value(std::uint32_t column, float value) {
  held_columns_.push_back(column);
  held_.push_back(value);
}

void Matrix::end_row() {
  starts_.push_back(held_.size());
  ++rows_;
}

void Matrix::select(std::span<const std::size_t> kept) {
  if (kept.size() == columns_ && std::ranges::is_sorted(kept)) return;
  std::vector<float> before(columns_);
  float* next = cells_.get();
  for (std::size_t index = 0; index < rows_; ++index) {
    std::ranges::copy(row(index), before.begin());
    for (const std::size_t column : kept) *next++ = before[column];
  }
  columns_ = kept.size();
}

}  // namespace metahill::table
