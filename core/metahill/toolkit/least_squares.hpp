#pragma once

#include <span>

#include "metahill/simd/kernels.hpp"

namespace metahill {

/// The move a, within [low, high], that brings J a nearest to the error, by coordinate descent. `jacobian`
/// has a row for each error. On return `error` holds what the move leaves of it.
template <class R>
void bounded_least_squares(std::span<const R> jacobian, std::span<R> error, std::span<const R> low,
                           std::span<const R> high, std::span<R> move) {
  constexpr int sweeps = 8;
  const std::size_t axes = move.size();
  for (R& value : move) value = 0.F;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t i = 0; i < axes; ++i) {
      R along = 0.F;
      R squared = 1e-9F;
      for (std::size_t k = 0; k < error.size(); ++k) {
        along = fma(jacobian[k * axes + i], error[k], along);
        squared = fma(jacobian[k * axes + i], jacobian[k * axes + i], squared);
      }
      // Half steps at first, so that the axes share the work.
      const R change =
          clip(fma(along, (sweep < 3 ? 0.5F : 1.F) / squared, move[i]), low[i], high[i]) - move[i];
      move[i] += change;
      for (std::size_t k = 0; k < error.size(); ++k)
        error[k] = fma(-change, jacobian[k * axes + i], error[k]);
    }
  }
}

}  // namespace metahill
