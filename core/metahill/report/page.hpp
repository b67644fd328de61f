#pragma once

#include <filesystem>

#include "metahill/report/blocks.hpp"

namespace metahill {

/// Holds the scripts and the style that the build has made of web/.
[[nodiscard]] std::filesystem::path report_assets();

/// A report, a gallery or a replay.
struct Page {
  std::string title, about;
  Texts facts;
  block::Blocks learners;  ///< their identities, for the reader to choose among
  block::Blocks blocks, sections;

  /// One file that opens offline.
  [[nodiscard]] std::string html() const;
};

}  // namespace metahill
