#pragma once

#include "metahill/stats/analysis.hpp"

namespace metahill {

struct WrittenReport {
  std::filesystem::path path;
  std::string replay_fault;  ///< why some of its pictures are missing, if they are
};

/// Writes report.html into the results folder. A page that lacks pictures goes beside an earlier one, which
/// may still hold them. `cache` may hold what the study has already read or trained.
WrittenReport write_report(const Analysis& analysis, const std::shared_ptr<Cache>& cache = nullptr);

}  // namespace metahill
