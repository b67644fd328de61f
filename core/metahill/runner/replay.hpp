#pragma once

#include <functional>

#include "metahill/api/scene.hpp"
#include "metahill/results/run.hpp"
#include "metahill/study/pairing.hpp"

namespace metahill {

/// A run as it stands at an episode's start (step 0) or after a step.
class Moment {
 public:
  using NamedValues = std::vector<std::pair<std::string, float>>;

  virtual ~Moment() = default;
  /// The world, then the learner.
  [[nodiscard]] virtual Scene scene() const = 0;
  /// What the world makes of a learner in that state.
  [[nodiscard]] virtual Scene illustration(std::span<const float> state) const = 0;
  /// What the learner was told in this step, and what it did.
  [[nodiscard]] virtual NamedValues signals() const = 0;
  [[nodiscard]] virtual std::vector<float> state() const = 0;
  [[nodiscard]] virtual std::string transcript() const = 0;

  int episode = 0, step = 0;
  bool last_step = false;
  Outcome outcome = Outcome::running;  ///< still so at the last step of an episode that was cut
};

/// Plays a stored run again, as far as `last_episode`, and shows every moment. Throws InputError if an
/// episode does not take its stored steps.
void replay(const Pairing& pairing, const Run& stored, int last_episode,
            const std::function<void(const Moment&)>& look);

/// Plays one episode that is no part of the run: its first task, in the world as it was at its last, by the
/// learner as the run left it or else by an untrained one. It acts and learns as in training.
void rehearse(const Pairing& pairing, const Run& stored, bool trained,
              const std::function<void(const Moment&)>& look);

}  // namespace metahill
