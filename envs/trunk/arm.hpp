#pragma once

#include <optional>
#include <span>
#include <vector>

#include "metahill/api/channels.hpp"
#include "metahill/api/scene.hpp"
#include "metahill/simd/kernels.hpp"

namespace metahill {

/// Planar limbs anchored at the origin, which may branch. Each limb has a joint at its inner end.
struct Arm {
  static constexpr std::size_t most_joints = 10;

  struct Limb {
    int parent;  ///< an earlier limb, or -1 for the anchor
    float length;
    float offset, sense;  ///< its heading is its parent's + offset + sense * theta

    template <class R>
    [[nodiscard]] R turn(R theta) const {
      return fma(R(sense), theta, R(offset));
    }
  };

  std::vector<Limb> limbs;
  std::vector<int> hands;    ///< the limbs that end in one
  float low = 0, high = pi;  ///< every joint's limits

  /// The first limb's heading is theta_0; each next one adds pi - theta_i, so theta_i is the angle between
  /// two limbs.
  static Arm chain(const std::vector<float>& lengths, float low, float high);

  [[nodiscard]] std::size_t joints() const { return limbs.size(); }
  /// Where the x of a limb's outer end stands in the configuration. The last limb comes first, and the anchor
  /// last.
  [[nodiscard]] int place_of(int limb) const { return 2 * (static_cast<int>(limbs.size()) - 1 - limb); }
  /// The limbs that carry a hand, from the hand inward.
  [[nodiscard]] std::vector<int> path_of(std::size_t hand) const;
  [[nodiscard]] Body body(float largest_step) const;

  /// Writes (x, y) of every joint.
  template <class R>
  void configure(std::span<const R> theta, std::span<R> configuration) const {
    std::array<R, most_joints> headings;
    R heading = 0.F;
    R x = 0.F;
    R y = 0.F;
    configuration[place_of(-1)] = configuration[place_of(-1) + 1] = 0.F;
    for (int i = 0; i < std::ssize(theta); ++i) {
      const Limb& limb = limbs[i];
      if (limb.parent != i - 1) [[unlikely]] {
        heading = headings[limb.parent];
        x = configuration[place_of(limb.parent)];
        y = configuration[place_of(limb.parent) + 1];
      }
      headings[i] = heading += limb.turn(theta[i]);
      const SinCos<R> direction = sin_cos(heading);
      configuration[place_of(i)] = x = fma(R(limb.length), direction.cos, x);
      configuration[place_of(i) + 1] = y = fma(R(limb.length), direction.sin, y);
    }
  }

  /// A posture in which each hand is within `radius` of its target, if the search finds one: of those that
  /// reach the centres, the one nearest to the middle of the joints' range.
  [[nodiscard]] std::optional<std::vector<float>> posture_touching(std::span<const Point> targets,
                                                                   float radius) const;
};

}  // namespace metahill
