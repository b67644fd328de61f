#pragma once

#include "metahill/api/carry.hpp"
#include "metahill/api/declarations.hpp"
#include "metahill/api/percept.hpp"
#include "metahill/api/random.hpp"

namespace metahill {

/// A control world's `sensor_noise`, `action_noise` and `delay`. Each kind of noise has a stream of its own
/// and draws once a step, so a run meets the same noise whichever learner plays it.
template <class R>
class Disturbances {
 public:
  /// `sized` has room for what the learner senses.
  Disturbances(const Parameters& parameters, const Offer& offer, const BasicPercept<R>& sized);

  void begin_run(int lane, std::uint64_t seed);
  /// Until the first action arrives, the world gets no move or, among choices, random ones.
  void begin_episodes(const Mask<R>& starting);
  /// Takes a step, and returns the action that reaches the world in it.
  std::span<const R> disturbed(std::span<const R> action);
  /// Adds this step's errors to a fresh percept.
  void blur(BasicPercept<R>& percept) const;
  void carry(Carry& carry);

 private:
  struct Sensor {
    BasicRandom<R> random;
    std::vector<R> BasicPercept<R>::*values;
    std::vector<float> deviations;
    std::vector<R> errors;
  };

  BasicRandom<R> motor_random_, waiting_random_;
  const Action& action_;
  float action_noise_;
  std::vector<Sensor> sensors_;
  std::vector<std::vector<R>> under_way_;  ///< a ring of the last `delay` actions
  std::size_t oldest_ = 0;
  std::vector<R> arriving_;
};

extern template class Disturbances<float>;
extern template class Disturbances<Pack>;
extern template class Disturbances<Wide>;

}  // namespace metahill
