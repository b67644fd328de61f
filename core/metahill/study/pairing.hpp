#pragma once

#include <memory>

#include "metahill/api/registry.hpp"
#include "metahill/study/job.hpp"
#include "metahill/study/saved_states.hpp"

namespace metahill {

/// The learner and the world do not fit: a channel is missing, or the kind of action is another.
class Misfit : public InputError {
 public:
  using InputError::InputError;
};

/// A job bound to its registered components. Making one is cheap, and checks all that can be checked.
struct Pairing {
  /// Completes the job with defaults, presets and what the components declare; it leaves the key alone.
  /// Throws Misfit, or a component's ParameterError.
  explicit Pairing(Job wanted, std::shared_ptr<Cache> shared = nullptr);

  [[nodiscard]] bool in_lanes() const { return environment->lanes != nullptr; }
  [[nodiscard]] bool learner_has_lanes() const {
    return learner->lanes != nullptr && (offer.action.bounded() || !learner->lanes_need_motors);
  }
  [[nodiscard]] bool runs_wide() const {
    return environment->wide != nullptr && learner->wide != nullptr && learner_has_lanes();
  }

  Job job;
  std::shared_ptr<Cache> cache;
  const EnvironmentType* environment;
  const LearnerType* learner;
  World world;
  Needs needs;
  Offer offer;                                      ///< the world's, less what the learner did not ask for
  std::shared_ptr<const SavedStates> start_states;  ///< from Job::start_from, if there is one
};

}  // namespace metahill
