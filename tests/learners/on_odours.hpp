#pragma once

#include "metahill/check/bench_top.hpp"

namespace metahill::testing {

/// A motor learner with the lecture's 16 weights, from the four odours themselves, and no bound on them.
inline Job on_odours(const std::string& learner, Given given) {
  given.emplace("features", "senses");
  if (learner == "barto-sutton") given.emplace("weight_bound", 0.0);
  return job_of("landmark", learner, given);
}

}  // namespace metahill::testing
