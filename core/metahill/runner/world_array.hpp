#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "metahill/api/cache.hpp"
#include "metahill/api/scene.hpp"
#include "metahill/study/job.hpp"

namespace metahill {

/// Copies of a world that offers a reward, stepped together by someone else's learner through arrays with a
/// row for each. An observation is the senses that vary, then the cue, or else a 1 for the goal that is
/// posed.
class WorldArray {
 public:
  /// When a world whose episode has ended begins the next.
  enum class Restart {
    next_step,  ///< in place of the next step, which pays nothing
    same_step,  ///< at once; `last_observations` then holds what the episode ended on
    never       ///< only on `reset`
  };

  /// All copies are laid out as in run `layout` of a study. Throws InputError.
  static std::unique_ptr<WorldArray> make(const Component& component, int count, Restart restart, int layout);

  WorldArray(const WorldArray&) = delete;
  WorldArray& operator=(const WorldArray&) = delete;
  virtual ~WorldArray() = default;

  /// Begins an episode everywhere. With a seed, copy i meets the tasks of run i + 1 in a study of that seed.
  virtual void reset(std::optional<std::uint64_t> seed) = 0;
  /// Takes `actions`. Throws InputError, and moves no world, if one is not finite or not on offer.
  virtual void step() = 0;
  /// Of the first copy.
  [[nodiscard]] virtual Scene scene() = 0;

  Cache cache;
  Parameters parameters;
  World world;
  std::vector<SenseRange> ranges;  ///< where each value of an observation usually lies

  std::vector<float> actions, observations, last_observations, rewards;
  std::vector<std::uint8_t> terminated, truncated;  ///< a last step can be both

 protected:
  WorldArray(const Component& component, int count);

  std::vector<std::size_t> senses_;  ///< those that are observed
};

}  // namespace metahill
