#include "envs/trunk/reaching.hpp"

namespace metahill {
namespace {

Rows keypad() {
  Rows targets;
  for (int key = 0; key < 12; ++key) {
    const int row = key / 3;
    targets.push_back({(-12 + 9 * (key % 3)) / 10.0, (-75 + 90 * (3 - row)) / 100.0});
  }
  return targets;
}

Arm trunk_arm(const Parameters& parameters) {
  const auto joints = static_cast<std::size_t>(parameters.integer("joints"));
  std::vector<float> lengths(parameters.reals("limbs").begin(), parameters.reals("limbs").end());
  if (lengths.empty()) lengths.assign(joints, 1);
  if (lengths.size() != joints)
    throw ParameterError("limbs", "give a length for each joint, and set `joints` to their number");
  const auto [low, high] = joint_limits(parameters);
  return Arm::chain(lengths, low, high);
}

/// The box round the targets, which must be within reach throughout.
std::pair<Point, Point> reachable_box(const Stage& stage, const std::vector<Point>& targets) {
  constexpr int checks = 4;
  const auto [left, right] = std::ranges::minmax(targets, {}, &Point::x);
  const auto [bottom, top] = std::ranges::minmax(targets, {}, &Point::y);
  for (int i = 0; i <= checks; ++i) {
    for (int j = 0; j <= checks; ++j) {
      const Point place{std::lerp(left.x, right.x, static_cast<float>(i) / checks),
                        std::lerp(bottom.y, top.y, static_cast<float>(j) / checks)};
      std::ignore = goal_for(stage, {place}, "targets");
    }
  }
  return {{left.x, bottom.y}, {right.x, top.y}};
}

Stage trunk_stage(const Parameters& parameters) {
  Stage stage{trunk_arm(parameters), parameters.real("radius")};
  const std::vector<Point> targets = points_in(parameters, "targets");
  if (parameters.text("goals") == "unseen") {
    stage.kind = Stage::Goals::unseen;
    stage.region = reachable_box(stage, targets);
    stage.cue_size = parameters.integer("cue_size");
    return stage;
  }
  if (parameters.text("goals") == "random") {
    stage.kind = Stage::Goals::drawn;
    stage.goals.resize(parameters.integer("random_targets"));
  } else {
    for (const Point target : targets) stage.goals.push_back(goal_for(stage, {target}, "targets"));
  }
  stage.names = numbered("", static_cast<int>(stage.goals.size()));
  if (stage.kind == Stage::Goals::listed && parameters.rows("targets") == keypad()) {
    stage.names = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "*", "0", "#"};
  }
  return stage;
}

/// Ackley's (1988) trunk robot.
template <class R>
class Trunk final : public Reaching<R> {
 public:
  static AboutEnvironment about() {
    return {.name = "trunk",
            .summary = "Ackley's planar arm of five joints, which must touch one of twelve keypad targets",
            .parameters = with_arm_parameters({
                Parameter::integer("joints", 5, "and as many limbs")
                    .within(1, Arm::most_joints)
                    .from(Origin::source),
                Parameter::reals("limbs", {}, "their lengths, from the anchor out; by default all 1")
                    .within(0.01, 100)
                    .from(Origin::fitted),
                Parameter::choice("goals", {"listed", "random", "unseen"},
                                  "the `targets`; ones drawn for each run; or a new one each time, in the "
                                  "targets' box, posed by a cue vector"),
                Parameter::rows("targets", keypad(), "the targets' centres, as [x, y]")
                    .within(-1000, 1000)
                    .from(Origin::fitted),
                Parameter::real("radius", 0.2, "the targets' radius").within(0.001, 100).from(Origin::fitted),
                Parameter::integer("random_targets", 12, "how many are drawn").within(1, 200),
                Parameter::integer("cue_size", 6, "the length of that cue vector").within(1, 16),
            }),
            .max_steps = 20'000};
  }
  static World describe(const Parameters& parameters, Cache& cache) {
    return arm_world(parameters, cache, [&] { return trunk_stage(parameters); });
  }

  using Reaching<R>::Reaching;
};

METAHILL_REGISTER(Trunk);

}  // namespace
}  // namespace metahill
