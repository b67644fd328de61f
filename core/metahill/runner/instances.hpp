#pragma once

#include <limits>
#include <memory>
#include <optional>

#include "metahill/api/environment.hpp"
#include "metahill/api/learner.hpp"
#include "metahill/study/pairing.hpp"

// Makes a pairing's learner, its world, and the buffers between them, which hold the declared channels alone.
namespace metahill {

enum class Stream : std::uint64_t { layout, tasks, noise, learner, probe, shared };

/// An evaluation has streams of its own, but for the layout: it tests in the run's own world.
[[nodiscard]] std::uint64_t stream_seed(const Job& job, int seed, Stream stream, bool evaluating = false);

/// Seeds what a group of runs shares. Tuning runs share it too.
[[nodiscard]] std::uint64_t shared_seed(const Job& job, int group);

/// A learner in the simple form is lifted onto the lanes.
template <class R>
[[nodiscard]] std::unique_ptr<BasicLearner<R>> make_learner(const Pairing& pairing, int group);
template <class R>
[[nodiscard]] std::unique_ptr<BasicEnvironment<R>> make_environment(const Pairing& pairing, bool evaluating);

template <class R>
[[nodiscard]] BasicPercept<R> make_percept(const Pairing& pairing);
template <class R>
[[nodiscard]] BasicFeedback<R> make_feedback(const Pairing& pairing);

constexpr float not_told = std::numeric_limits<float>::quiet_NaN();

/// Undeclared vectors have no room; this blanks the undeclared numbers.
template <class R>
[[gnu::always_inline]] inline void conceal(BasicPercept<R>& percept, Channels told) {
  if (!told.has(Channel::senses)) percept.state = not_told;
  if (!told.has(Channel::cue)) percept.goal = 0.F;
  if (!told.has(Channel::payoff)) percept.payoff = not_told;
  if (!told.has(Channel::game_tree)) percept.game = nullptr;
}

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
