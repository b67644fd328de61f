#pragma once

#include <memory>

#include "metahill/api/lane_factory.hpp"
#include "metahill/api/registry.hpp"
#include "metahill/study/job.hpp"
#include "metahill/study/saved_states.hpp"

namespace metahill {

/// The learner and the world do not fit: a channel is missing, or the kind of action is another.
class Misfit : public InputError {
 public:
  using InputError::InputError;
};

/// By `sensor_noise`, `action_noise` or `delay`. Throws ParameterError if the world cannot be.
[[nodiscard]] bool is_disturbed(const EnvironmentType& type, const Parameters& parameters,
                                const World& world);

/// A job bound to its registered components. Making one is cheap, and checks all that can be checked.
struct Pairing {
  /// Completes the job with defaults, presets and what the components declare; it leaves the key alone.
  /// Throws Misfit, or a component's ParameterError.
  explicit Pairing(Job wanted, std::shared_ptr<Cache> shared = nullptr);

  [[nodiscard]] bool in_lanes() const { return makes<Pack>(*environment) && !needs.fills_cache; }
  [[nodiscard]] bool learner_has_lanes() const { return !one_at_a_time && makes<Pack>(*learner); }
  [[nodiscard]] bool runs_wide() const {
    return !one_at_a_time && makes<Wide>(*environment) && makes<Wide>(*learner);
  }
  [[nodiscard]] bool sums_return() const;

  Job job;
  std::shared_ptr<Cache> cache;
  std::shared_ptr<const EnvironmentFactory> environment;
  std::shared_ptr<const LearnerFactory> learner;  ///< the form that fits the world
  World world;
  Needs needs;
  Offer offer;                                      ///< the world's, less what the learner did not ask for
  std::shared_ptr<const SavedStates> start_states;  ///< from Job::start_from, if there is one
  bool disturbed = false;                           ///< by `sensor_noise`, `action_noise` or `delay`
  bool one_at_a_time = false;                       ///< set it to pass over the learner's own lanes
};

/// Narrows a metric of steps or of returns to what the world allows.
void bound_by(const World& world, Metric& metric);

}  // namespace metahill
