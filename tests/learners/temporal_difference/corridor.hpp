#pragma once

#include "metahill/check/bench_top.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {

/// A learner with a table of three states and four actions, which a test moves among at will.
struct Corridor : BenchTop {
  Corridor(const std::string& type, const Given& values)
      : BenchTop(job_of("grid", type, values, {{"map", Texts{"S.G"}}})) {}

  /// Lets it act in one state and learn of arriving in another. Returns its action.
  float move(float from, float to, float reward, Outcome outcome = Outcome::running) {
    percept.state = from;
    act();
    next.state = to;
    feedback.reward = reward;
    feedback.outcome = code(outcome);
    learn();
    return action[0];
  }
};

}  // namespace metahill::testing
