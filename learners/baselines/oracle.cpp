#include <algorithm>

#include "metahill/api/learner.hpp"

namespace metahill {
namespace {

/// Hears the teacher before it acts, and obeys: what a taught learner could hope to match.
template <class R>
class Oracle final : public BasicLearner<R> {
 public:
  static constexpr bool runs_wide = true;

  static AboutLearner about() {
    return {.name = "oracle",
            .summary = "Baseline: does what the teacher says",
            .actions = {ActionKind::vector, ActionKind::motors, ActionKind::label, ActionKind::pattern,
                        ActionKind::choice},
            .tuned_on = {"trunk", "landmark", "pincer"}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) {
    return {.channels = {Channel::teacher}, .next_percept = false, .teacher_first = true};
  }

  explicit Oracle(const LearnerSetup& /*setup*/) {}

  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& /*random*/) override {
    std::ranges::copy(percept.teacher, action.begin());
  }
  void learn(const BasicPercept<R>& /*percept*/, const BasicFeedback<R>& /*feedback*/,
             BasicRandom<R>& /*random*/) override {}
  void fields(Fields& /*visit*/) override {}
};

METAHILL_REGISTER(Oracle);

}  // namespace
}  // namespace metahill
