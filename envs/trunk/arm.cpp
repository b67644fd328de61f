#include "metahill/envs/trunk/arm.hpp"

#include <limits>

#include "metahill/api/random.hpp"

namespace metahill {
namespace {

/// Turns each joint in turn so that the tip comes nearer (cyclic coordinate descent). Returns the miss.
float descend(const Arm& arm, Point target, std::vector<float>& theta) {
  constexpr int sweeps = 200;
  constexpr float largest_turn = 0.05F;  // short turns share the work among the joints
  std::vector<float> x(2 * arm.joints() + 2);
  float miss = 0;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (std::size_t i = 0; i < arm.joints(); ++i) {
      arm.configure<float>(theta, x);
      const Point joint{x[2 * (arm.joints() - i)], x[2 * (arm.joints() - i) + 1]};
      const Point tip{x[0] - joint.x, x[1] - joint.y};
      const Point aim{target.x - joint.x, target.y - joint.y};
      const float angle = std::atan2(tip.x * aim.y - tip.y * aim.x, tip.x * aim.x + tip.y * aim.y);
      theta[i] =
          clip(theta[i] + clip(i == 0 ? angle : -angle, -largest_turn, largest_turn), arm.low, arm.high);
    }
    arm.configure<float>(theta, x);
    miss = length(x[0] - target.x, x[1] - target.y);
    if (miss < 1e-3F) return 0;
  }
  return miss;
}

}  // namespace

std::optional<std::vector<float>> Arm::posture_touching(Point target, float radius) const {
  constexpr int starts = 16;
  const std::vector<float> middle(joints(), (low + high) / 2);
  Random random;
  std::optional<std::vector<float>> best;
  std::pair best_rank{radius, std::numeric_limits<float>::infinity()};
  std::vector<float> theta = middle;
  for (int start = 0; start < starts; ++start) {
    const float miss = descend(*this, target, theta);
    const std::pair rank{miss, squared_distance<float>(theta, middle)};
    if (rank < best_rank) {
      best_rank = rank;
      best = theta;
    }
    for (float& angle : theta) angle = random.uniform(low, high);
  }
  return best;
}

}  // namespace metahill
