#include "metahill/api/learner.hpp"

namespace metahill {
namespace {

/// Hill-climbing as bacteria do it: keep the direction while z rises, else pick one at random. It keeps no
/// map.
template <class R>
class RunAndTwiddle final : public BasicLearner<R> {
 public:
  static constexpr bool runs_wide = true;

  static AboutLearner about() {
    return {.name = "run-and-twiddle",
            .summary = "Baseline: keeps its direction while the payoff rises, else turns at random",
            .parameters = {Parameter::real("persistence", 0.9,
                                           "the chance of keeping a direction that went uphill")
                               .within(0, 1)
                               .tune(0.5, 1)},
            .tuned_on = {"trunk", "landmark"}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) {
    return {.channels = {Channel::payoff}, .next_percept = false};
  }

  explicit RunAndTwiddle(const LearnerSetup& setup)
      : persistence_(setup.parameters.real("persistence")),
        limit_(setup.offer.action.limit),
        direction_(setup.offer.action.size()) {}

  void begin_episode(Mask<R> starting, const BasicPercept<R>& percept, BasicRandom<R>& /*random*/) override {
    last_payoff_ = select(starting, percept.payoff, last_payoff_);
  }

  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override {
    const Mask<R> persists = random.uniform() < persistence_;
    const Mask<R> run = persists && percept.payoff > last_payoff_;
    for (std::size_t i = 0; i < action.size(); ++i) {
      action[i] = direction_[i] = select(run, direction_[i], random.uniform(-limit_, limit_));
    }
    last_payoff_ = percept.payoff;
  }

  void learn(const BasicPercept<R>& /*percept*/, const BasicFeedback<R>& /*feedback*/,
             BasicRandom<R>& /*random*/) override {}

  void fields(Fields& visit) override {
    visit.activity("direction", direction_);
    visit.activity("last payoff", last_payoff_);
  }

 private:
  R last_payoff_ = 0.F;
  float persistence_, limit_;
  std::vector<R> direction_;
};

METAHILL_REGISTER(RunAndTwiddle);

}  // namespace
}  // namespace metahill
