#pragma once

#include <optional>
#include <span>
#include <vector>

#include "metahill/api/kernels.hpp"
#include "metahill/api/scene.hpp"

namespace metahill {

/// A planar chain anchored at the origin. The first limb's heading is theta_0; each next one adds
/// pi - theta_i, so theta_i is the angle between two limbs.
struct Arm {
  std::vector<float> limbs;  ///< lengths, from the anchor out
  float low = 0, high = pi;  ///< every joint's limits

  [[nodiscard]] std::size_t joints() const { return limbs.size(); }

  /// Writes (x, y) of every joint, the tip first and the anchor last.
  template <class R>
  void configure(std::span<const R> theta, std::span<R> configuration) const {
    R heading = 0.F;
    R x = 0.F;
    R y = 0.F;
    configuration[2 * theta.size()] = configuration[2 * theta.size() + 1] = 0.F;
    for (std::size_t i = 0; i < theta.size(); ++i) {
      heading += turn(i, theta[i]);
      const SinCos<R> direction = sin_cos(heading);
      const std::size_t at = 2 * (theta.size() - 1 - i);
      configuration[at] = x = fma(R(limbs[i]), direction.cos, x);
      configuration[at + 1] = y = fma(R(limbs[i]), direction.sin, y);
    }
  }

  /// How far the heading turns at joint i.
  template <class R>
  static R turn(std::size_t i, R theta) {
    return i == 0 ? theta : pi - theta;
  }

  /// A posture whose tip is within `radius` of the target, if the search finds one: of those that reach the
  /// centre, the one nearest to the middle of the joints' range.
  [[nodiscard]] std::optional<std::vector<float>> posture_touching(Point target, float radius) const;
};

}  // namespace metahill
