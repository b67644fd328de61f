#include "metahill/api/game_tree.hpp"
#include "metahill/api/learner.hpp"

namespace metahill {
namespace {

/// Told nothing, it acts uniformly at random. On opposed motors that is each motor on half the time.
template <class R>
class RandomActor final : public BasicLearner<R> {
 public:
  static constexpr bool runs_wide = true;

  static AboutLearner about() {
    return {.name = "random",
            .summary = "Baseline: acts uniformly at random",
            .actions = {ActionKind::vector, ActionKind::motors, ActionKind::label, ActionKind::pattern,
                        ActionKind::move, ActionKind::choice, ActionKind::none},
            .acts_by_chance = true};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& offer) {
    // Only the tree says which moves are legal.
    return {.channels = offer.channels & Channels{Channel::game_tree}, .next_percept = false};
  }

  explicit RandomActor(const LearnerSetup& setup) : kind_(setup.offer.action) {}

  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    if (percept.game != nullptr) {
      action[0] = random.below(percept.game->count_moves());
    } else if (kind_.kind == ActionKind::label || kind_.kind == ActionKind::choice) {
      action[0] = random.below(static_cast<int>(kind_.names.size()));
    } else {
      random.fill_uniform(action, -kind_.limit, kind_.limit);
    }
  }
  void learn(const BasicPercept<R>& /*percept*/, const BasicFeedback<R>& /*feedback*/,
             BasicRandom<R>& /*random*/) override {}
  void fields(Fields& /*visit*/) override {}

 private:
  const Action& kind_;
};

METAHILL_REGISTER(RandomActor);

}  // namespace
}  // namespace metahill
