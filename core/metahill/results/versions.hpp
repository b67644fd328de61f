#pragma once

#include "metahill/results/database.hpp"

namespace metahill {

/// Why runs of the earlier plan do not serve the later one: a line for each cause, with whom it concerns.
[[nodiscard]] Texts reasons_to_compute_again(const Plan& before, const Plan& now);

/// For `run`, before it starts: those reasons against the folder's latest version, and how to reach that
/// version.
[[nodiscard]] Texts changes_in(const std::filesystem::path& folder, const Plan& now);

/// Each version of a folder's study, with what changed in it.
[[nodiscard]] std::string versions_text(const std::filesystem::path& folder);

}  // namespace metahill
