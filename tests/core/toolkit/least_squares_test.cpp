#include "metahill/toolkit/least_squares.hpp"

#include <gtest/gtest.h>

namespace metahill {
namespace {

constexpr std::array<float, 4> jacobian{2, 0.5F, 0, 1};
constexpr std::array<float, 2> lowest{-1, -1};

TEST(BoundedLeastSquares, SolvesWhatIsWithinReach) {
  std::array<float, 2> error{0.75F, -0.5F};
  std::array<float, 2> move{};
  bounded_least_squares<float>(jacobian, error, lowest, std::array{1.F, 1.F}, move);
  EXPECT_NEAR(move[0], 0.5, 1e-3);
  EXPECT_NEAR(move[1], -0.5, 1e-3);
  EXPECT_NEAR(length(error[0], error[1]), 0, 1e-3);
}

TEST(BoundedLeastSquares, TheOtherAxisMakesUpForOneAtItsBound) {
  std::array<float, 2> error{0.75F, -0.5F};
  std::array<float, 2> move{};
  bounded_least_squares<float>(jacobian, error, lowest, std::array{0.1F, 1.F}, move);
  EXPECT_FLOAT_EQ(move[0], 0.1F);
  EXPECT_NEAR(move[1], (0.5 * 0.55 - 0.5) / 1.25, 1e-5);  // what is left, projected on its column
  EXPECT_NEAR(error[1], -0.5 - move[1], 1e-6);
}

}  // namespace
}  // namespace metahill
