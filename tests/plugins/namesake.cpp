#include "metahill/api/learner.hpp"

// A plug-in that has a built-in's name, as those written before that built-in existed may.
namespace {

using namespace metahill;

class Namesake final : public Learner {
 public:
  static AboutLearner about() {
    return {
        .name = "q-learning", .summary = "Always takes the first action", .actions = {ActionKind::choice}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) { return {}; }

  explicit Namesake(const LearnerSetup& /*setup*/) {}

  void act(const Percept& /*percept*/, std::span<float> action, Random& /*random*/) override {
    action[0] = 0;
  }
  void learn(const Percept& /*percept*/, const Feedback& /*feedback*/, Random& /*random*/) override {}
  void fields(Fields& /*visit*/) override {}
};

METAHILL_REGISTER(Namesake);

}  // namespace
