#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "metahill/api/channels.hpp"
#include "metahill/api/random.hpp"
#include "metahill/simd/portable.hpp"

namespace metahill {

/// Whether motor j would fire in a move: motor 2a pushes axis a up, and motor 2a + 1 pushes it down.
template <class R>
R motor_in(const std::vector<R>& move, std::size_t j) {
  return indicator(j % 2 == 0 ? move[j / 2] > 0.5F : move[j / 2] < -0.5F);
}

/// Two noisy threshold units for each axis of the action, pulling opposite ways:
///     y_j = 1 if w_j . x + noise_j > 0, else 0
/// Of two opposites that both fire, only the more excited one does, unless they are made independent. Where
/// the action is a choice there is a unit for each, and the most excited one fires.
template <class R>
class OpposedMotors {
 public:
  OpposedMotors(const Action& action, float noise, bool independent = false)
      : noise_(noise),
        limit_(action.limit),
        independent_(independent),
        chooses_(action.kind == ActionKind::choice) {
    for (const std::string& axis : action.names) names_.insert(names_.end(), {axis + " up", axis + " down"});
    if (chooses_) names_ = action.names;
    fired_.resize(names_.size());
  }

  /// `weights` holds a row for each motor.
  void fire(std::span<const R> weights, std::span<const R> x, std::span<R> action, BasicRandom<R>& random) {
    if (chooses_) [[unlikely]]
      return choose(weights, x, action[0], random);
    const std::span<R> fired = fired_;
    const R* w = weights.data();
    for (std::size_t axis = 0; axis < action.size(); ++axis, w += 2 * x.size()) {
      const std::array<R, 2> noise = random.normal_pair(noise_);
      R up = 0.F;
      R down = 0.F;
      for (std::size_t i = 0; i < x.size(); ++i) {
        const R& sense = x[i];
        up = fma(w[i], sense, up);
        down = fma(w[x.size() + i], sense, down);
      }
      up += noise[0];
      down += noise[1];
      const R y_up = indicator(up > (independent_ ? R(0.F) : max(down, R(0.F))));
      const R y_down = indicator(down > (independent_ ? R(0.F) : max(up, R(0.F))));
      fired[2 * axis] = y_up;
      fired[2 * axis + 1] = y_down;
      action[axis] = limit_ * (y_up - y_down);
    }
  }

  /// The chance that a motor with this w . x moves its axis, given its opposite's.
  [[nodiscard]] double chance_of_moving(double own, double opposite) const {
    const double sigma = std::max(noise_, 1e-9F);
    const auto below = [](double z) { return portable::erfc(-z / std::numbers::sqrt2) / 2; };
    if (independent_) return below(own / sigma) * below(-opposite / sigma);
    // Simpson's rule over its own noise, from where it fires: the opposite must be less excited.
    constexpr int intervals = 48;
    const double from = std::clamp(-own / sigma, -6.0, 6.0);
    const double width = (6 - from) / intervals;
    double sum = 0;
    for (int i = 0; i <= intervals; ++i) {
      const double z = from + i * width;
      sum += (i % intervals == 0 ? 1 : 2 + 2 * (i % 2)) * portable::exp(-z * z / 2) *
             below(z + (own - opposite) / sigma);
    }
    return sum * width / 3 / std::sqrt(2 * std::numbers::pi);
  }

  /// Y_j: whether motor j fires in the teacher's action.
  [[nodiscard]] R taught(const std::vector<R>& teacher, std::size_t j) const {
    return chooses_ ? indicator(teacher[0] == static_cast<float>(j)) : motor_in(teacher, j);
  }
  /// y_j of the last `fire`.
  [[nodiscard]] R fired(std::size_t j) const { return fired_[j]; }
  [[nodiscard]] std::size_t size() const { return fired_.size(); }
  [[nodiscard]] std::span<const std::string> names() const { return names_; }

 private:
  [[gnu::noinline]] void choose(std::span<const R> weights, std::span<const R> x, R& choice,
                                BasicRandom<R>& random) {
    R greatest = -std::numeric_limits<float>::infinity();
    choice = 0.F;
    for (std::size_t j = 0; j < size(); ++j) {
      const R excitation = fma(random.normal(), R(noise_), dot(weights.subspan(j * x.size(), x.size()), x));
      choice = select(excitation > greatest, static_cast<float>(j), choice);
      greatest = max(excitation, greatest);
    }
    for (std::size_t j = 0; j < size(); ++j) fired_[j] = indicator(choice == static_cast<float>(j));
  }

  float noise_, limit_;
  bool independent_, chooses_;
  std::vector<R> fired_;
  std::vector<std::string> names_;
};

}  // namespace metahill
