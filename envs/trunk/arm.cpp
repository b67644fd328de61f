#include "envs/trunk/arm.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "metahill/api/random.hpp"

namespace metahill {
namespace {

/// Turns each joint in turn so that the hands come nearer (cyclic coordinate descent). Returns the worst
/// miss.
float descend(const Arm& arm, std::span<const Point> targets, std::vector<float>& theta) {
  constexpr int sweeps = 200;
  constexpr float largest_turn = 0.05F;  // short turns share the work among the joints
  std::vector<float> x(2 * arm.joints() + 2);
  const auto end_of = [&](int limb) { return Point{x[arm.place_of(limb)], x[arm.place_of(limb) + 1]}; };
  std::vector<std::vector<int>> paths;
  for (std::size_t hand = 0; hand < targets.size(); ++hand) paths.push_back(arm.path_of(hand));
  float miss = 0;
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (int i = 0; i < std::ssize(theta); ++i) {
      arm.configure<float>(theta, x);
      const Point joint = end_of(arm.limbs[i].parent);
      float across = 0;
      float along = 0;
      for (std::size_t hand = 0; hand < targets.size(); ++hand) {
        if (std::ranges::count(paths[hand], i) == 0) continue;
        const Point tip{end_of(arm.hands[hand]).x - joint.x, end_of(arm.hands[hand]).y - joint.y};
        const Point aim{targets[hand].x - joint.x, targets[hand].y - joint.y};
        across += tip.x * aim.y - tip.y * aim.x;
        along += tip.x * aim.x + tip.y * aim.y;
      }
      // So short a turn is as good as its tangent.
      const float turn = along < 0 ? std::copysign(largest_turn, across)
                                   : clip(across / (along + 1e-20F), -largest_turn, largest_turn);
      theta[i] = clip(theta[i] + arm.limbs[i].sense * turn, arm.low, arm.high);
    }
    arm.configure<float>(theta, x);
    miss = 0;
    for (std::size_t hand = 0; hand < targets.size(); ++hand) {
      miss = max(miss, length(end_of(arm.hands[hand]).x - targets[hand].x,
                              end_of(arm.hands[hand]).y - targets[hand].y));
    }
    if (miss < 1e-3F) return 0;
  }
  return miss;
}

}  // namespace

Arm Arm::chain(const std::vector<float>& lengths, float low, float high) {
  Arm arm{{}, {static_cast<int>(lengths.size()) - 1}, low, high};
  for (int i = 0; i < std::ssize(lengths); ++i)
    arm.limbs.push_back({i - 1, lengths[i], i == 0 ? 0 : pi, i == 0 ? 1.F : -1.F});
  return arm;
}

std::vector<int> Arm::path_of(std::size_t hand) const {
  std::vector<int> path;
  for (int limb = hands[hand]; limb >= 0; limb = limbs[limb].parent) path.push_back(limb);
  return path;
}

Body Arm::body(float largest_step) const {
  Body body{.identity = fmt::format("limbs {} {}", low, high),
            .low = std::vector(joints(), low),
            .high = std::vector(joints(), high),
            .largest_step = largest_step,
            .reach = 0};
  for (int i = 0; i < std::ssize(limbs); ++i) {
    body.identity +=
        fmt::format(" {} {} {} {}", limbs[i].parent, limbs[i].length, limbs[i].offset, limbs[i].sense);
    body.limbs.emplace_back(place_of(limbs[i].parent), place_of(i));
  }
  for (std::size_t joint = 0; joint <= limbs.size(); ++joint) {
    const auto name = static_cast<char>('a' + joint);
    body.configuration.insert(body.configuration.end(), {{name, 'x'}, {name, 'y'}});
  }
  for (std::size_t hand = 0; hand < hands.size(); ++hand) {
    body.hands.push_back({place_of(hands[hand]), place_of(hands[hand]) + 1});
    float reach = 0;
    for (const int limb : path_of(hand)) reach += limbs[limb].length;
    body.reach = max(body.reach, reach);
  }
  return body;
}

std::optional<std::vector<float>> Arm::posture_touching(std::span<const Point> targets, float radius) const {
  constexpr int starts = 16;
  const std::vector<float> middle(joints(), (low + high) / 2);
  Random random;
  std::optional<std::vector<float>> best;
  std::pair best_rank{radius, 0.F};
  std::vector<float> theta = middle;
  for (int start = 0; start < starts; ++start) {
    const float miss = descend(*this, targets, theta);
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
