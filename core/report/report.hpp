#pragma once

#include <map>

#include "metahill/stats/analysis.hpp"

namespace metahill {

/// Writes report.html into the results folder, and returns its path. `cache` may hold what the study has
/// already read or trained.
std::filesystem::path write_report(const Analysis& analysis, const std::shared_ptr<Cache>& cache = nullptr);

struct Drawing {
  std::string caption, svg;
};

/// One page with the claims, curves and pictures of several studies. Drawings follow the study whose
/// folder they are listed under.
void write_gallery(const std::vector<std::filesystem::path>& folders,
                   const std::multimap<std::filesystem::path, Drawing>& drawings,
                   const std::filesystem::path& path);

}  // namespace metahill
