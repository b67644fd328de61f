#include "metahill/toolkit/hexagon.hpp"

#include <cmath>

#include <gtest/gtest.h>

namespace metahill {
namespace {

TEST(Hexagon, EachRingHasSixMoreSites) {
  for (int radius = 0; radius < 8; ++radius) EXPECT_EQ(hexagon(radius).size(), 1 + 3 * radius * (radius + 1));
}

TEST(Hexagon, NeighboursAreDrawnOneApart) {
  for (const HexSite site : hexagon(1))
    EXPECT_NEAR(std::hypot(site.place().x, site.place().y), site.distance_to({}), 1e-4);
}

}  // namespace
}  // namespace metahill
