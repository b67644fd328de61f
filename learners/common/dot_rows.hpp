#pragma once

#include "metahill/simd/kernels.hpp"

namespace metahill {

/// The rows of W, each padded with zeros to `stride` packs, and x.
struct RowsAndVector {
  const Pack* w;
  std::size_t stride;
  const float* x;
  PackMask last_inputs;  ///< the lanes of a row's last pack that hold a weight
};

/// y = W x, in whole packs. Each sum has the order that `dot` has on long vectors.
void dot_rows(const RowsAndVector& of, std::size_t rows, Pack* y);

}  // namespace metahill
