#pragma once

#include "metahill/study/mistakes.hpp"

namespace metahill {

/// Applies KEY=VALUE to a study. KEY is a path with dots, in which environments and learners go by name:
/// `seeds`, `tuning.seeds`, `learners.alvis.gain`, or `alvis.gain` for short. A name may hold
/// dots. VALUE is YAML, except that unquoted text is taken as it stands.
void apply_override(Node& study, const std::string& assignment, Mistakes& mistakes);

}  // namespace metahill
