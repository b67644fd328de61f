#pragma once

#include "metahill/stats/analysis.hpp"

namespace metahill {

struct FigureRequest {
  std::string environment;
  Texts learners;              ///< all if there is none
  std::string kind = "curve";  ///< or evaluation, distribution, survival, matrix, sweep, tuning
  double width_mm = 85;        ///< a journal's column
};

/// One of the report's charts as SVG, PDF or PNG, by the file's ending. It needs Node.js and, but for SVG,
/// rsvg-convert.
void write_figure(const Analysis& analysis, const FigureRequest& request, const std::filesystem::path& file);

}  // namespace metahill
