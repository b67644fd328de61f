#pragma once

#include <memory>
#include <optional>

#include "metahill/api/environment.hpp"
#include "metahill/api/learner.hpp"
#include "metahill/runner/buffers.hpp"
#include "metahill/study/pairing.hpp"

// Makes a pairing's learner, its world, and their streams.
namespace metahill {

enum class Stream : std::uint64_t { layout, tasks, noise, learner, probe, shared, disturbances };

/// An evaluation has streams of its own, but for the layout: it tests in the run's own world.
[[nodiscard]] std::uint64_t stream_seed(const Job& job, int seed, Stream stream, bool evaluating = false);

/// Seeds what a group of runs shares. Tuning runs share it too.
[[nodiscard]] std::uint64_t shared_seed(const Job& job, int group);

[[nodiscard]] LearnerSetup learner_setup(const Pairing& pairing, int group, bool frozen);

/// A learner in the simple form is lifted onto the lanes.
template <class R>
[[nodiscard]] std::unique_ptr<BasicLearner<R>> make_learner(const Pairing& pairing, int group,
                                                            bool frozen = false);

[[nodiscard]] EnvironmentSetup environment_setup(const Pairing& pairing, bool evaluating);

/// A probe of a saved state. The learner is made only if the world asks something.
class FrozenCopy final : public Probe {
 public:
  /// `state` must outlive it.
  FrozenCopy(const Pairing& pairing, int seed, std::span<const float> state)
      : pairing_(pairing), seed_(seed), state_(state) {}

  Percept& percept() override;
  std::span<const float> act() override;
  std::vector<float> field(std::string_view name) override;
  Learner& learner() override;

 private:
  const Pairing& pairing_;
  int seed_;
  std::span<const float> state_;
  std::unique_ptr<Learner> learner_;
  Percept percept_;
  std::vector<float> action_;
  Random random_;
  std::optional<float> goal_;
};

}  // namespace metahill
