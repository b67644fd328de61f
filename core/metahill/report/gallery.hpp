#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace metahill {

struct Drawing {
  std::string caption, svg;
};

/// One page with the claims, curves and pictures of several studies. Drawings follow the study whose
/// folder they are listed under.
void write_gallery(const std::vector<std::filesystem::path>& folders,
                   const std::multimap<std::filesystem::path, Drawing>& drawings,
                   const std::filesystem::path& path);

}  // namespace metahill
