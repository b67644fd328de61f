#pragma once

#include "metahill/study/plan.hpp"
#include "metahill/study/values.hpp"

namespace metahill {

/// Reads `expect:` and `pictures:`, which name the plan's cells. If other mistakes have left the plan
/// incomplete, it checks only their form.
void read_claims(const Node& study, const ValueReader& reader, Plan& plan);

}  // namespace metahill
