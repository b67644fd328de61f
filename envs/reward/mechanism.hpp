#pragma once

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/api/environment.hpp"

// What the four classic control tasks share. Their equations and constants are those of Gymnasium.
namespace metahill {

/// A coordinate of the state, and where an episode starts it: uniformly within `spread` of `centre`.
struct Coordinate {
  const char* name;
  double centre;
  float spread;
};

inline std::vector<Parameter> with_start(std::span<const Coordinate> state, std::vector<Parameter> own) {
  Texts names;
  Reals centres;
  for (const Coordinate& coordinate : state) {
    names.emplace_back(coordinate.name);
    centres.push_back(coordinate.centre);
  }
  own.push_back(
      Parameter::reals("start", centres, fmt::format("the mean first state, as [{}]", fmt::join(names, ", ")))
          .within(-100, 100)
          .from(Origin::source));
  own.push_back(Parameter::real("start_spread", 1, "scales the scatter of first states; 0 for `start` itself")
                    .within(0, 10)
                    .from(Origin::source));
  return own;
}

inline void require_start(std::span<const Coordinate> state, const Parameters& parameters) {
  if (parameters.reals("start").size() != state.size())
    throw ParameterError("start", fmt::format("give {} numbers, one for each coordinate", state.size()));
}

/// The same direction, from -pi to pi.
template <class R>
[[gnu::always_inline]] inline R wrapped(R angle) {
  return fma(nearest(angle * (0.5F / pi)), R(-2 * pi), angle);
}

/// A world whose whole state is a few real numbers.
template <class R, std::size_t Size>
class Mechanism : public BasicEnvironment<R> {
 public:
  static constexpr bool runs_wide = true;

  Mechanism(const EnvironmentSetup& setup, const std::array<Coordinate, Size>& coordinates)
      : pays(setup.wanted.has(Channel::payoff)) {
    for (std::size_t i = 0; i < Size; ++i) {
      const auto centre = static_cast<float>(setup.parameters.reals("start")[i]);
      const float spread = setup.parameters.real("start_spread") * coordinates[i].spread;
      starts_[i] = {centre - spread, centre + spread};
    }
  }

  void begin_episode(Mask<R> starting, R /*trained*/, BasicRandom<R>& tasks) override {
    for (std::size_t i = 0; i < Size; ++i)
      state[i] = select(starting, tasks.uniform(starts_[i].low, starts_[i].high, starting), state[i]);
    push = select(starting, 0.F, push);
  }

  bool carry(Carry& /*carry*/) override { return true; }

 protected:
  /// For drawing.
  [[nodiscard]] float shown(std::size_t coordinate) const { return in_lane(state[coordinate], 0); }

  std::array<R, Size> state{};
  R push = 0.F;  ///< the last force or torque, as a share of the greatest
  bool pays;     ///< whether the payoff is wanted

 private:
  std::array<SenseRange, Size> starts_;
};

}  // namespace metahill
