#pragma once

#include <string>

#include "metahill/study/plan.hpp"

namespace metahill {

/// How a tuned parameter is written: as the value that won, or as the values among which tuning chooses.
enum class Tuned { winners, grids };

/// The plan as a study that gives the same runs, with every default and preset written out. A learner whose
/// tuning has no winner keeps its grids.
[[nodiscard]] std::string resolved_yaml(const Plan& plan, Tuned tuned = Tuned::winners);

}  // namespace metahill
