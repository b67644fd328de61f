#pragma once

#include "metahill/stats/analysis.hpp"

namespace metahill {

/// Writes report.html into the results folder, and returns its path. `cache` may hold what the study has
/// already read or trained.
std::filesystem::path write_report(const Analysis& analysis, const std::shared_ptr<Cache>& cache = nullptr);

}  // namespace metahill
