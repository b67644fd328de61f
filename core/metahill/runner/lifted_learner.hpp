#pragma once

#include <memory>

#include "metahill/api/learner.hpp"
#include "metahill/study/pairing.hpp"

namespace metahill {

/// Lets a learner of one run play a world in lanes, by keeping one learner for each lane.
[[nodiscard]] std::unique_ptr<BasicLearner<Pack>> lift_onto_lanes(const Pairing& pairing, int group,
                                                                  bool frozen);

/// The object that plays that lane's run alone; null for a learner that has lanes of its own.
[[nodiscard]] Learner* single_learner_in(BasicLearner<Pack>& learner, int lane);
[[nodiscard]] inline Learner* single_learner_in(Learner& learner, int /*lane*/) { return &learner; }
[[nodiscard]] inline Learner* single_learner_in(BasicLearner<Wide>& /*learner*/, int /*lane*/) {
  return nullptr;
}

/// The stream that a lifted learner's lane draws from; null for any other learner.
[[nodiscard]] Random* single_stream_in(BasicLearner<Pack>& learner, int lane);

}  // namespace metahill
