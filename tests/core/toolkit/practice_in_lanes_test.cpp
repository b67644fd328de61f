#include "metahill/toolkit/practice_in_lanes.hpp"

#include <numeric>

#include <gtest/gtest.h>

namespace metahill {
namespace {

// A plug-in that was built for another CPU asks for another number of moves than a Pack has.
TEST(PracticeInLanes, MakesAnyNumberOfMoves) {
  const Body body{.low = {0, 0}, .configuration = {"sum", "difference", "first"}};
  const Practice practice = practice_in_lanes(body, [](std::span<const Pack> pose, std::span<Pack> x) {
    std::ranges::copy(std::array{pose[0] + pose[1], pose[1] - pose[0], pose[0]}, x.begin());
  });
  for (const std::size_t count : {1, 4, 16, 35}) {
    std::vector<float> poses(2 * count);
    std::iota(poses.begin(), poses.end(), 0);
    std::vector<float> expected(3 * count + 1, -1);
    std::vector<float> reached = expected;
    for (std::size_t move = 0; move < count; ++move) {
      expected[move] = 2 * move + count;
      expected[count + move] = count;
      expected[2 * count + move] = move;
    }
    practice.moves(count, poses.data(), reached.data());
    EXPECT_EQ(reached, expected);
  }
  std::array<float, 3> one{};
  practice(std::array{2.F, 5.F}, one);
  EXPECT_EQ(one, (std::array{7.F, 3.F, 2.F}));
}

}  // namespace
}  // namespace metahill
