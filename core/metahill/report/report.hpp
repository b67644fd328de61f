#pragma once

#include "metahill/stats/analysis.hpp"

namespace metahill {

struct ReportText {
  std::string html;
  std::string replay_fault;  ///< why some of its pictures are missing, if they are
};

/// `cache` may hold what the study has already read or trained.
[[nodiscard]] ReportText report_text(const Analysis& analysis, const std::shared_ptr<Cache>& cache = nullptr);

/// Writes that into the results folder as report.html, and returns its path.
std::filesystem::path write_report(const Analysis& analysis, const std::shared_ptr<Cache>& cache = nullptr);

}  // namespace metahill
