#include "metahill/study/search.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <gtest/gtest.h>

namespace metahill::search {
namespace {

/// The least loss among the first 10 points and 20 proposed ones, or else among 30 spread ones.
double least_loss(const Space& space, const std::function<double(const Point&)>& loss, std::uint64_t seed,
                  bool guided) {
  std::vector<Trial> trials;
  const auto take = [&](const Point& point) {
    if (std::ranges::count(trials, point, &Trial::point) > 0) return false;
    trials.push_back({point, loss(point)});
    return true;
  };
  std::ranges::for_each(spread(space, guided ? 10 : 30, seed), take);
  for (int batch = 0; guided && batch < 5; ++batch) propose(space, trials, 4, 10 * seed + batch, take);
  return std::ranges::min(trials, {}, &Trial::loss).loss;
}

TEST(Search, SpreadsEachDimensionEvenly) {
  const std::vector<Point> points = spread({{100}, {2, false}}, 10, 7);
  std::set<int> tenths;
  int ones = 0;
  for (const Point& point : points) {
    tenths.insert(point[0] / 10);
    ones += point[1];
  }
  EXPECT_EQ(tenths.size(), 10);
  EXPECT_EQ(ones, 5);
}

TEST(Search, ComesNearerToTheBestThanSpreadingDoes) {
  const Space space{{65}, {65}, {65}, {3, false}};
  const auto loss = [](const Point& point) {
    if (point[0] > 55) return std::numeric_limits<double>::infinity();
    return std::hypot(point[0] - 45, point[1] - 12, point[2] - 30) + (point[3] == 1 ? 0 : 10);
  };
  double guided = 0;
  double blind = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    guided += least_loss(space, loss, seed, true);
    blind += least_loss(space, loss, seed, false);
  }
  EXPECT_LT(guided, 0.5 * blind);
}

TEST(Search, EndsWhenNothingIsTaken) {
  int offers = 0;
  propose({{3}}, {{{0}, 1}, {{1}, 1}, {{2}, 1}}, 2, 0, [&](const Point& /*point*/) { return ++offers < 0; });
  EXPECT_GT(offers, 0);
}

}  // namespace
}  // namespace metahill::search
