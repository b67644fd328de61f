#pragma once

#include "metahill/api/learner.hpp"

// Hebb's rule where the action is a pattern or a class. It is supervised if the world offers a teacher.
namespace metahill {

[[nodiscard]] Needs hebb_layer_needs(const Parameters& parameters, const Offer& offer);
[[nodiscard]] std::unique_ptr<Learner> make_hebb_layer(const LearnerSetup& setup);

}  // namespace metahill
