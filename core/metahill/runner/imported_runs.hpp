#pragma once

#include <functional>

#include "metahill/results/run.hpp"
#include "metahill/study/plan.hpp"

namespace metahill {

/// Turns an imported cell's files into runs, with the seeds 1, 2, ... in the files' order.
void for_each_imported_run(const Plan& plan, const Cell& cell, const std::function<void(const Run&)>& visit);

}  // namespace metahill
