#pragma once

#include "metahill/study/plan.hpp"

// What tuning did, in plain words.
namespace metahill {

/// What won and among how many, and whether a better value may lie outside the search.
[[nodiscard]] Texts tuning_notes(const Tuning& tuning);

/// A sentence if the learners on that environment were not tuned equally hard; otherwise empty.
[[nodiscard]] std::string unequal_budgets(const Plan& plan, std::size_t environment);

/// For the methods paragraph.
[[nodiscard]] std::string tuning_methods(const Plan& plan);

}  // namespace metahill
