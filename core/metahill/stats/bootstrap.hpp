#pragma once

#include <span>
#include <vector>

namespace metahill {

struct Tails {
  float low, high;  ///< the 2.5% and 97.5% points
};

/// The tails of t* = mean* / standard error* over resamples of the rows, for each column. Each column must
/// have mean 0 and variance 1. All columns meet the same resamples.
[[nodiscard]] std::vector<Tails> bootstrap_t(std::span<const float> standardised, std::size_t rows,
                                             std::size_t resamples);

}  // namespace metahill
