#include <vector>

#include "tests/core/simd/every_width.hpp"

namespace metahill::testing {
namespace {

constexpr std::array awkward{0.F,  -0.F,   0.3F, -0.3F,    0.5F,      -0.5F, 2.5F,
                             -7.F, 1e-42F, 3e9F, infinity, -infinity, nan};

template <class Operation>
void expect_same_on_awkward_values(const char* name, Operation operation) {
  int turn = 0;
  for (const float a : awkward) {
    for (const float b : awkward)
      EXPECT_TRUE(same_in_every_width(++turn, operation, a, b)) << name << ' ' << a << ' ' << b;
  }
}

TEST(Lanes, EachOperationGivesALaneTheBitsOfAFloat) {
  expect_same_on_awkward_values("-", [](auto a, auto) { return -a; });
  expect_same_on_awkward_values("abs", [](auto a, auto) { return abs(a); });
  expect_same_on_awkward_values("sqrt", [](auto a, auto) { return sqrt(a); });
  expect_same_on_awkward_values("floor", [](auto a, auto) { return floor(a); });
  expect_same_on_awkward_values("nearest", [](auto a, auto) { return nearest(a); });
  expect_same_on_awkward_values("/", [](auto a, auto b) { return a / b; });
  expect_same_on_awkward_values("min", [](auto a, auto b) { return min(a, b); });
  expect_same_on_awkward_values("max", [](auto a, auto b) { return max(a, b); });
  expect_same_on_awkward_values("clip", [](auto a, auto b) { return clip(a, -b, b); });
  expect_same_on_awkward_values("fma", [](auto a, auto b) { return fma(a, b, -(a * b)); });
  expect_same_on_awkward_values("<=", [](auto a, auto b) { return indicator(a <= b); });
  expect_same_on_awkward_values("!=", [](auto a, auto b) { return indicator(a != b); });
  expect_same_on_awkward_values("select", [](auto a, auto b) { return select(a < b, a, b); });
}

TEST(Lanes, AProductIsFusedWhereTheLevelSaysSo) {
  const float x = 1 + 0x1p-12F;
  EXPECT_EQ(fma(x, x, -(x * x)), loaded_level().has_fma ? 0x1p-24F : 0);
}

TEST(Lanes, GatherNeverReadsOutsideItsTable) {
  const std::vector<float> table{5, 6, 7};
  const auto look_up = [&](auto index) { return gather(table, index); };
  int turn = 0;
  for (const auto& [index, value] :
       {std::pair{0.F, 5}, {1, 6}, {2, 7}, {3, 7}, {-1, 5}, {1e30F, 7}, {nan, 5}}) {
    EXPECT_EQ(look_up(index), value) << index;
    EXPECT_TRUE(same_in_every_width(++turn, look_up, index)) << index;
  }
}

TEST(Lanes, MasksNameTheirLanes) {
  std::vector<int> lanes;
  for_each_lane(only_lane<Pack>(3) || only_lane<Pack>(1), [&](int lane) { lanes.push_back(lane); });
  EXPECT_EQ(lanes, (std::vector{1, 3}));
  EXPECT_FALSE(any(only_lane<Pack>(3) && !only_lane<Pack>(3)));
  EXPECT_EQ(lane_bits(first_lanes(3)), 0b111);
  for (int lane = 0; lane < lane_count<Wide>; ++lane) {
    EXPECT_EQ(lane_bits(only_lane<Wide>(lane)), std::uint64_t{1} << lane);
    EXPECT_TRUE(any(only_lane<Wide>(lane)));
  }
}

}  // namespace
}  // namespace metahill::testing
