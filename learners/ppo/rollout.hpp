#pragma once

#include <span>
#include <vector>

#include "metahill/api/fields.hpp"

namespace metahill::ppo {

/// The steps since the last update.
class Rollout {
 public:
  Rollout(std::size_t steps, std::size_t inputs, std::size_t action_size)
      : log_chance(steps),
        reward(steps),
        goes_on(steps),
        value(steps),
        advantage(steps),
        inputs_(inputs),
        action_size_(action_size),
        seen_(steps * inputs),
        actions_(steps * action_size) {}

  [[nodiscard]] std::size_t size() const { return reward.size(); }
  std::span<float> x(std::size_t t) { return {seen_.data() + t * inputs_, inputs_}; }
  [[nodiscard]] std::span<const float> all_x() const { return seen_; }
  std::span<float> action(std::size_t t) { return {&actions_[t * action_size_], action_size_}; }

  /// The place for one more step. After the last place comes the first.
  std::size_t next() {
    const auto t = static_cast<std::size_t>(filled_);
    filled_ = static_cast<float>((t + 1) % size());
    return t;
  }
  /// A run that starts from a saved one cannot go on with that run's last episode.
  void drop_unfinished_episode() {
    while (filled_ > 0 && goes_on[static_cast<std::size_t>(filled_) - 1] != 0) --filled_;
  }

  /// Generalised advantage estimation, from the values:
  ///     delta_t = r_t + gamma V(x_t+1) - V(x_t);   A_t = delta_t + gamma lambda A_t+1
  void find_advantages(float gamma, float lambda) {
    float ahead = 0;  // V + lambda A, of the next step
    for (std::size_t t = size(); t-- > 0;) {
      advantage[t] = reward[t] + gamma * goes_on[t] * ahead - value[t];
      ahead = value[t] + lambda * advantage[t];
    }
  }

  void fields(Fields& visit) {
    visit.activity("rollout: steps", filled_);
    visit.activity("rollout: inputs", seen_);
    visit.activity("rollout: actions", actions_);
    visit.activity("rollout: log chances", log_chance);
    visit.activity("rollout: rewards", reward);
    visit.activity("rollout: goes on", goes_on);
  }

  std::vector<float> log_chance;
  std::vector<float>
      reward;  ///< where the steps break off but the world would go on, with the value of the rest
  std::vector<float> goes_on;  ///< 1 if the next step is of the same episode, else 0
  std::vector<float> value, advantage;

 private:
  std::size_t inputs_, action_size_;
  std::vector<float> seen_, actions_;
  float filled_ = 0;
};

}  // namespace metahill::ppo
