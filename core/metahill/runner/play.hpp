#pragma once

#include <optional>
#include <vector>

#include "metahill/results/run.hpp"
#include "metahill/runner/bookmarks.hpp"
#include "metahill/study/pairing.hpp"

namespace metahill {

/// Where one thread gets its seeds and leaves its runs. What these methods throw passes through `play`.
class RunQueue {
 public:
  virtual ~RunQueue() = default;
  /// The next seed of the group, or none.
  virtual std::optional<int> take() = 0;
  /// How many seeds this thread can expect to take.
  [[nodiscard]] virtual std::size_t expected() const = 0;
  virtual void deliver(Run run) = 0;
  /// Asked many times a second, with the episodes finished since or, under a budget of steps, the steps.
  /// False abandons the runs in flight.
  virtual bool go_on(std::int64_t /*episodes*/) { return true; }
};

/// Plays the queue's runs, evaluations included, on this thread: in lanes if the world has them. A run whose
/// learner or world throws is delivered as failed. Long runs leave bookmarks on the shelf, and resume from
/// them.
void play(const Pairing& pairing, int group, RunQueue& queue, const Shelf& shelf = {});

/// Plays these seeds, and returns their runs in the same order.
[[nodiscard]] std::vector<Run> play(const Pairing& pairing, const std::vector<int>& seeds);

/// The most runs that `play` steps at once. It does so when given at least twice as many.
[[nodiscard]] int most_lanes(const Pairing& pairing);

/// The fields that make up Run::state. This constructs a learner.
[[nodiscard]] std::vector<FieldLayout> state_layout(const Pairing& pairing);

}  // namespace metahill
