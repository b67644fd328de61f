#pragma once

#include "metahill/study/blocks.hpp"
#include "metahill/study/pairing.hpp"

// A study that is too large is refused before anything runs.
namespace metahill {

/// Counts before anything is expanded, and generously: as if `only` left nothing out. False, with a mistake,
/// if they are past the limit.
[[nodiscard]] bool few_enough_settings(const Draft& draft, Mistakes& mistakes);

/// Adds a mistake if the plan's runs, episodes or steps are past their limits.
void check_size(const Plan& plan, const Node& study, Mistakes& mistakes);

/// Throws InputError if what a run learns would be too large to store. It must make the learner to know, so
/// it leaves out plug-ins, which could crash, and those that practise first.
void require_storable_state(const Pairing& pairing);

}  // namespace metahill
