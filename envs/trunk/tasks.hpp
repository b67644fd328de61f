#pragma once

#include "envs/trunk/stage.hpp"
#include "metahill/api/random.hpp"

namespace metahill {

/// The goals of each lane's run, and the one that is posed.
template <class R>
class ArmTasks {
 public:
  explicit ArmTasks(const Stage& stage)
      : targets(2 * stage.arm.hands.size()),
        posture(stage.arm.joints()),
        cue(stage.cue_size),
        stage_(stage),
        waves_(stage.cue_size) {
    if (stage.kind == Stage::Goals::drawn) drawn_.fill(stage.goals);
  }

  R goal = 0.F;
  std::vector<R> targets;  ///< x and y for each hand
  std::vector<R> posture, cue;

  [[nodiscard]] const std::vector<Goal>& goals_of(int lane) const {
    return stage_.kind == Stage::Goals::drawn ? drawn_[lane] : stage_.goals;
  }

  void begin_run(Mask<R> starting, BasicRandom<R>& layout) {
    for (Wave& wave : waves_) {
      wave.x = select(starting, layout.uniform(-frequency, frequency, starting), wave.x);
      wave.y = select(starting, layout.uniform(-frequency, frequency, starting), wave.y);
      wave.phase = select(starting, layout.uniform(-pi, pi, starting), wave.phase);
    }
    if (stage_.kind != Stage::Goals::drawn) return;
    const Arm& arm = stage_.arm;
    std::vector<R> theta(arm.joints());
    std::vector<R> x(2 * arm.joints() + 2);
    for (std::size_t index = 0; index < stage_.goals.size(); ++index) {
      for (R& angle : theta) angle = layout.uniform(arm.low, arm.high, starting);
      arm.configure<R>(theta, x);
      for_each_lane(starting, [&](int lane) {
        Goal& own = drawn_[lane][index] = {};
        for (const R& angle : theta) own.posture.push_back(in_lane(angle, lane));
        for (const int hand : arm.hands)
          own.targets.push_back(
              {in_lane(x[arm.place_of(hand)], lane), in_lane(x[arm.place_of(hand) + 1], lane)});
      });
    }
  }

  void pose(Mask<R> starting, R trained, BasicRandom<R>& tasks) {
    if (stage_.kind == Stage::Goals::unseen) return pose_unseen(starting, tasks);
    const R draw = tasks.uniform(starting);
    for_each_lane(starting, [&](int lane) {
      const int index = chosen(static_cast<int>(in_lane(trained, lane)), in_lane(draw, lane));
      const Goal& own = goals_of(lane)[index];
      set_lane(goal, lane, static_cast<float>(index));
      for (std::size_t hand = 0; hand < own.targets.size(); ++hand) {
        set_lane(targets[2 * hand], lane, own.targets[hand].x);
        set_lane(targets[2 * hand + 1], lane, own.targets[hand].y);
      }
      for (std::size_t i = 0; i < posture.size(); ++i) set_lane(posture[i], lane, own.posture[i]);
    });
  }

 private:
  /// Each value of the cue is the sine of a plane wave at the target. Across the keypad that is up to a full
  /// cycle.
  static constexpr float frequency = 1.5F;
  struct Wave {
    R x = 0.F, y = 0.F, phase = 0.F;
  };

  [[nodiscard]] int chosen(int trained, float draw) const {
    const auto all = static_cast<int>(stage_.goals.size());
    if (stage_.familiar_until == 0) return static_cast<int>(draw * static_cast<float>(all));
    const int unfamiliar = stage_.familiar + trained - stage_.familiar_until;
    if (unfamiliar >= stage_.familiar && unfamiliar < all) return stage_.order[unfamiliar];
    return stage_
        .order[static_cast<int>(draw * static_cast<float>(unfamiliar < all ? stage_.familiar : all))];
  }

  void pose_unseen(Mask<R> starting, BasicRandom<R>& tasks) {
    const auto& [low, high] = stage_.region;
    targets[0] = select(starting, tasks.uniform(low.x, high.x, starting), targets[0]);
    targets[1] = select(starting, tasks.uniform(low.y, high.y, starting), targets[1]);
    for (std::size_t i = 0; i < cue.size(); ++i)
      cue[i] = sin_cos(fma(waves_[i].x, targets[0], fma(waves_[i].y, targets[1], waves_[i].phase))).sin;
  }

  const Stage& stage_;
  std::vector<Wave> waves_;
  std::array<std::vector<Goal>, lane_count<R>> drawn_;
};

}  // namespace metahill
