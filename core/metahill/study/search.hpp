#pragma once

#include <cstdint>
#include <functional>
#include <vector>

// Which points of a grid to try, when it is too large to try them all. It takes only sums, products and
// roots, so that every CPU chooses the same points.
namespace metahill::search {

struct Dimension {
  int size = 1;
  bool ordered = true;  ///< neighbouring values are alike: true of rates, but not of named choices
};
using Space = std::vector<Dimension>;
using Point = std::vector<int>;  ///< an index in each dimension

struct Trial {
  Point point;
  double loss = 0;  ///< only its order matters; infinite for a failure
};

/// A Latin hypercube: in each dimension, the points fall into `count` equal stretches, one in each.
[[nodiscard]] std::vector<Point> spread(const Space& space, int count, std::uint64_t seed);

/// Offers promising points, best first, until `take` has accepted `count` of them or no more are found.
void propose(const Space& space, std::vector<Trial> trials, int count, std::uint64_t seed,
             const std::function<bool(const Point&)>& take);

}  // namespace metahill::search
