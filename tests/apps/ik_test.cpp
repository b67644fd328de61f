#include <cmath>
#include <numbers>
#include <sstream>

#include <gmock/gmock.h>

#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

TEST(Ik, AnswersPutTheRealTipOnTheTargetWithinTheLimits) {
  const Sandbox box;
  box.write("targets.csv", "x;y\r\n1,5;0,5\r\n-2;2,25\r\n");
  std::istringstream lines(box.output({"ik", "--targets", "targets.csv"}));
  std::string cell;
  std::getline(lines, cell);
  for (auto [x, y] : {std::pair{1.5, 0.5}, std::pair{-2.0, 2.25}}) {
    for (int skipped = 0; skipped < 5; ++skipped) std::getline(lines, cell, ',');
    double heading = 0;
    for (int joint = 0; joint < 5; ++joint) {
      std::getline(lines, cell, joint < 4 ? ',' : '\n');
      const double degrees = std::stod(cell);
      EXPECT_TRUE(degrees >= 4 && degrees <= 176);
      heading += (joint == 0 ? degrees : 180 - degrees) * std::numbers::pi / 180;
      x -= std::cos(heading);
      y -= std::sin(heading);
    }
    EXPECT_LT(std::hypot(x, y), 0.0101);
  }
}

TEST(Ik, TellsAKinkFromATargetOutOfReach) {
  const Sandbox box;
  box.output({"ik", "--save", "net.json"});
  const auto solve = [&](const std::string& target) {
    return box.metahill({"ik", "--load", "net.json", "--target", target, "--start", "170,20,20,20,20",
                         "--restarts", "0", "--iterations", "1000", "--gain", "0.05"});
  };
  EXPECT_THAT(solve("7,0").out, HasSubstr("out of reach"));
  const Finished kinked = solve("0,4.5");
  EXPECT_THAT(kinked.out, HasSubstr("kinked"));
  EXPECT_EQ(kinked.status, 1);
  EXPECT_EQ(box.metahill({"ik", "--load", "net.json", "--target", "1,1", "--set", "joints=4"}).status, 2);
  EXPECT_EQ(box.metahill({"ik", "--load", "net.json", "--target", "1,1", "--set", "radius=1"}).status, 2);
  EXPECT_EQ(box.metahill({"ik", "--target", "1,1,1"}).status, 2);
}

}  // namespace
}  // namespace metahill::testing
