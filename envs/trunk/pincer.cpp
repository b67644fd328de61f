#include <fmt/format.h>

#include "envs/trunk/reaching.hpp"

namespace metahill {
namespace {

/// A stem, and two mirrored fingers of three limbs that curl toward each other.
Arm pincer_arm(const Parameters& parameters) {
  const auto [low, high] = joint_limits(parameters);
  Arm arm{{{-1, parameters.real("stem"), 0, 1}}, {3, 6}, low, high};
  for (const float side : {1.F, -1.F}) {
    const int first = static_cast<int>(arm.limbs.size());
    arm.limbs.insert(arm.limbs.end(),
                     {{0, 1, 0, side}, {first, 1, -side * pi, side}, {first + 1, 1, -side * pi, side}});
  }
  return arm;
}

Stage pincer_stage(const Parameters& parameters) {
  constexpr std::size_t most_targets = 12;
  Stage stage{pincer_arm(parameters), parameters.real("radius")};
  const std::vector<Point> left = points_in(parameters, "left_targets");
  const std::vector<Point> right = points_in(parameters, "right_targets");
  if (left.size() != right.size() || left.size() > most_targets) {
    throw ParameterError("right_targets",
                         fmt::format("give each hand as many targets, and at most {}", most_targets));
  }
  const int count = static_cast<int>(left.size());
  for (int pair = 0; pair < count * count; ++pair) {
    stage.goals.push_back(goal_for(stage, {left[pair % count], right[pair / count]}, "left_targets"));
    stage.names.push_back(fmt::format("{}+{}", pair % count + 1, pair / count + 1));
    stage.order.push_back(pair);
  }
  // Half of the pairs, like a chessboard's squares, so that every target is in some.
  const auto others = std::stable_partition(stage.order.begin(), stage.order.end(),
                                            [&](int pair) { return (pair % count + pair / count) % 2 == 0; });
  stage.familiar = static_cast<int>(others - stage.order.begin());
  stage.familiar_until = parameters.integer("new_pairs_after");
  return stage;
}

/// Ackley (1988) only names this robot, so its shape is ours.
template <class R>
class Pincer final : public Reaching<R> {
 public:
  static AboutEnvironment about() {
    return {
        .name = "pincer",
        .summary = "A branching arm whose two hands must each touch a target at once",
        .parameters = with_arm_parameters({
            Parameter::real("stem", 0.5, "the length of the limb that both fingers share").within(0.01, 100),
            Parameter::rows("left_targets", {{-1.4, 1}, {-0.5, 1}, {-1.4, 1.9}, {-0.5, 1.9}}, "as [x, y]")
                .within(-1000, 1000),
            Parameter::rows("right_targets", {{1.4, 1}, {0.5, 1}, {1.4, 1.9}, {0.5, 1.9}}, "likewise")
                .within(-1000, 1000),
            Parameter::real("radius", 0.4, "the targets' radius").within(0.001, 100),
            Parameter::integer(
                "new_pairs_after", 0,
                "until this goal only half of the pairs are posed; then each other one once, then any")
                .within(0, 1e6),
        }),
        .max_steps = 20'000};
  }
  static World describe(const Parameters& parameters, Cache& cache) {
    World world = arm_world(parameters, cache, [&] { return pincer_stage(parameters); });
    world.kind = "two-handed";
    const auto targets = static_cast<int>(parameters.rows("left_targets").size());
    for (int pair = 0; pair < targets * targets; ++pair)
      world.offer.goal_parts.push_back({pair % targets, pair / targets});
    return world;
  }

  using Reaching<R>::Reaching;
};

METAHILL_REGISTER(Pincer);

}  // namespace
}  // namespace metahill
