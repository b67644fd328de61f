#pragma once

#include "metahill/study/blocks.hpp"

namespace metahill {

/// Expands the sweeps into the plan's entries, and pairs each learner with each environment.
void make_cells(const Draft& draft, const ValueReader& reader, Plan& plan);

}  // namespace metahill
