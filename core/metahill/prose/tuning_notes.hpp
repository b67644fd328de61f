#pragma once

#include "metahill/study/plan.hpp"

namespace metahill {

/// What tuning chose, and how far that can be trusted.
[[nodiscard]] Texts tuning_notes(const Tuning& tuning);

/// How the study was tuned, for the methods paragraph.
[[nodiscard]] std::string tuning_methods(const Plan& plan);

}  // namespace metahill
