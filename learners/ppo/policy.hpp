#pragma once

#include <memory>

#include "learners/ppo/network.hpp"
#include "metahill/api/channels.hpp"

namespace metahill::ppo {

/// The distribution of actions that the actor's outputs, z, stand for.
class Policy {
 public:
  using Values = std::span<const float>;
  /// A sample in each lane.
  using Samples = std::span<const Pack>;

  /// A softmax for a choice. Otherwise each axis is normal about its z, with a deviation that is learned.
  static std::unique_ptr<Policy> for_action(const Action& action, float first_deviation);
  virtual ~Policy() = default;

  /// Returns log pi(action).
  virtual float draw(Values z, std::span<float> action, Random& random) = 0;
  virtual void likeliest(Values z, std::span<float> action) const = 0;
  /// log pi(action)
  virtual Pack log_chance(Samples z, Samples action) = 0;
  /// After `log_chance`, differentiates  k log pi(action) + k_entropy H(pi):  writes the gradient for z, and
  /// adds that of the `used` lanes to the gradient of its own weights.
  virtual void differentiate(Samples action, Pack k, float k_entropy, PackMask used, std::span<Pack> dz) = 0;

  /// Any weights of its own: the log of each deviation.
  Trained log_deviation;

 protected:
  explicit Policy(std::size_t deviations) : log_deviation(1, deviations) {}
};

}  // namespace metahill::ppo
