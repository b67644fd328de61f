#pragma once

#include <memory>

#include "metahill/api/learner.hpp"
#include "metahill/study/pairing.hpp"

namespace metahill {

/// Lets a learner of one run play a world in lanes, by keeping one learner for each lane.
[[nodiscard]] std::unique_ptr<BasicLearner<Pack>> lift_onto_lanes(const Pairing& pairing, int group);

}  // namespace metahill
