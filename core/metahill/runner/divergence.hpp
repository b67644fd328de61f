#pragma once

#include "metahill/results/run.hpp"
#include "metahill/study/pairing.hpp"

namespace metahill {

/// Plays a diverged run again, to find the first step after which a field or the action was not finite. The
/// run is cut there, and its message gives the episode, the step and the field.
void locate_divergence(const Pairing& pairing, Run& run);

}  // namespace metahill
