#pragma once

#include <filesystem>

#include "metahill/api/parameters.hpp"
#include "metahill/api/scene.hpp"

namespace metahill {

/// A publication, or our own work, and the studies that test its claims.
struct GallerySource {
  struct Study {
    std::string name;   ///< "ackley/figures", for the study's file and for its results
    std::string curve;  ///< the source's name for the study's first chart, such as "Figure 7"
    std::vector<std::pair<std::string, Scene>>
        drawings;  ///< with their titles: figures that come from no run
  };

  std::string title, about;
  bool ours = false;
  std::vector<Study> studies;
};

/// Every study under that folder, in the order of its contents.json. One that is not listed there comes last
/// among the studies of its own folder's source.
[[nodiscard]] std::vector<GallerySource> gallery_contents(const std::filesystem::path& papers);

/// Writes gallery.html into `results`, which holds a folder for each of the studies, and returns its path.
std::filesystem::path write_gallery(const std::vector<GallerySource>& sources,
                                    const std::filesystem::path& results);

}  // namespace metahill
