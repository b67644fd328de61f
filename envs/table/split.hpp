#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "metahill/api/random.hpp"

namespace metahill::table {

/// Numbers of rows, or of groups of them. Each list is in order.
struct Split {
  std::vector<std::uint32_t> training, test;
};

// These part the items `among`, which are in order, keeping the share of each of their `classes`.

/// Holds out that share of each class, but never a class's last item.
[[nodiscard]] Split hold_out(std::span<const std::uint32_t> among, std::span<const int> classes, double share,
                             Random& random);

/// Hands each class's items round the folds, and holds out one fold. A class's only item is always trained
/// on.
[[nodiscard]] Split hold_out_fold(std::span<const std::uint32_t> among, std::span<const int> classes,
                                  std::size_t folds, std::size_t fold, Random& random);

}  // namespace metahill::table
