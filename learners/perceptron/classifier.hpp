#pragma once

#include "metahill/api/learner.hpp"

namespace metahill {

/// The perceptron whose units name classes.
[[nodiscard]] std::unique_ptr<Learner> make_perceptron_classifier(const LearnerSetup& setup);

}  // namespace metahill
