#pragma once

#include "envs/trunk/arm.hpp"
#include "metahill/api/declarations.hpp"

namespace metahill {

/// A target for each hand, and a posture that touches them all.
struct Goal {
  std::vector<Point> targets;
  std::vector<float> posture;
};

/// An arm and its goals, as the trunk and the pincer lay them out.
struct Stage {
  enum class Goals {
    listed,
    drawn,  ///< anew for each run, as the hands' places in random postures
    unseen  ///< anew for each episode, anywhere in `region`, and posed by a cue vector
  };

  Arm arm;
  float radius = 0;
  Goals kind = Goals::listed;
  std::vector<Goal> goals;
  Texts names;  ///< of the goals
  std::pair<Point, Point> region;
  int cue_size = 0;
  /// Episodes draw from the first `familiar` goals of `order` until `familiar_until`; then each of the others
  /// comes once, and from there on any.
  std::vector<int> order;
  int familiar = 0, familiar_until = 0;
};

/// The limits, the step, the teacher and the diagnostics, which both worlds take after their own parameters.
[[nodiscard]] std::vector<Parameter> with_arm_parameters(std::vector<Parameter> own);

/// The joints' limits in radians. Throws ParameterError.
[[nodiscard]] std::pair<float, float> joint_limits(const Parameters& parameters);

/// Throws ParameterError for that key.
[[nodiscard]] std::vector<Point> points_in(const Parameters& parameters, const std::string& key);

/// Throws ParameterError for that key, if the arm cannot touch them at once.
[[nodiscard]] Goal goal_for(const Stage& stage, std::vector<Point> targets, const std::string& key);

/// `lay_out` is called once for each setting.
[[nodiscard]] World arm_world(const Parameters& parameters, Cache& cache,
                              const std::function<Stage()>& lay_out);

}  // namespace metahill
