#include "metahill/toolkit/tiles.hpp"

#include <limits>

#include "metahill/api/random.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

using Ranges = std::vector<SenseRange>;

std::vector<float> found(const Tiles& tiles, const std::vector<float>& senses) {
  std::vector<float> numbers(tiles.active());
  tiles.find<float>(senses, numbers);
  return numbers;
}

TEST(Tiles, TilingTIsShiftedByTAndThreeTEighths) {
  const Tiles tiles(Ranges{{0, 64}, {0, 64}}, {});
  EXPECT_EQ(tiles.size(), 8 * 9 * 9);
  for (int u = 0; u < 64; ++u) {
    for (int v = 0; v < 64; ++v) {
      std::vector<float> expected;
      for (int t = 0; t < 8; ++t) {
        const int number = (t * 9 + (u + t) / 8) * 9 + (v + 3 * t % 8) / 8;
        expected.push_back(static_cast<float>(number));
      }
      ASSERT_EQ(found(tiles, {static_cast<float>(u) + 0.5F, static_cast<float>(v) + 0.5F}), expected);
    }
  }
}

TEST(Tiles, WhatIsOutOfRangeCountsAsTheNearerEnd) {
  const Tiles tiles(Ranges{{-1, 1}, {-1, 1}}, {.tilings = 1, .tiles = 4});
  EXPECT_EQ(tiles.size(), 16);
  EXPECT_THAT(found(tiles, {1, 1e9}), near({15}));
  EXPECT_THAT(found(tiles, {-3, std::numeric_limits<float>::quiet_NaN()}), near({0}));
}

TEST(Tiles, EveryCombinationOfTheSensesThatVaryIsTiled) {
  const Tiles tiles(Ranges{{0, 2}, {1, 1}, {0, 2}, {0, 2}}, {.tilings = 1, .tiles = 2, .senses_per_tile = 2});
  EXPECT_EQ(tiles.size(), 3 * 4);
  EXPECT_THAT(found(tiles, {1.5F, 1, 0.5F, 1.5F}), near({0b10, 4 + 0b11, 8 + 0b01}));
  EXPECT_THAT(found(Tiles(Ranges{{1, 1}}, {.tilings = 2}), {1}), near({0, 1}));
}

TEST(Tiles, ALaneFindsWhatASingleRunFinds) {
  const Tiles tiles(Ranges(4), {.tilings = 3, .tiles = 5, .senses_per_tile = 3});
  BasicRandom<Pack> random(1);
  std::vector<Pack> senses(4);
  std::vector<Pack> numbers(tiles.active());
  random.fill_uniform(senses, -1.2F, 1.2F);
  tiles.find<Pack>(senses, numbers);
  const auto lane_of = [](const std::vector<Pack>& packs, int lane) {
    std::vector<float> values;
    values.reserve(packs.size());
    for (const Pack& pack : packs) values.push_back(in_lane(pack, lane));
    return values;
  };
  for (int lane = 0; lane < lane_count<Pack>; ++lane)
    EXPECT_EQ(found(tiles, lane_of(senses, lane)), lane_of(numbers, lane));
}

TEST(Tiles, TooManyAreRefused) { EXPECT_THROW(Tiles(Ranges(12), {}), ParameterError); }

TEST(Tiles, TooManyCombinationsAreRefusedBeforeTheyAreLaid) {
  const std::vector<SenseRange> ranges(2500);
  EXPECT_THROW(Tiles(ranges, {.tilings = 1, .tiles = 2, .senses_per_tile = 2}), ParameterError);
}

}  // namespace
}  // namespace metahill::testing
