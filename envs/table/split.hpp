#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "metahill/api/random.hpp"

namespace metahill::table {

/// Row numbers, each list in order.
struct Split {
  std::vector<std::uint32_t> training, test;
};

/// Holds out that share of each class, but never a class's last row.
[[nodiscard]] Split hold_out(std::span<const int> classes, double share, Random& random);

/// Deals each class's rows round the folds, and holds out one fold. A class's only row is always trained on.
[[nodiscard]] Split hold_out_fold(std::span<const int> classes, std::size_t folds, std::size_t fold,
                                  Random& random);

}  // namespace metahill::table
