#pragma once

#include "metahill/stats/analysis.hpp"

namespace metahill {

/// Whatever is left empty is as in the report.
struct FigureRequest {
  std::string environment;
  Texts learners;
  std::string kind;       ///< curve, evaluation, distribution, survival, matrix, confusion, sweep or tuning
  std::string metric;     ///< or, for a curve, a series
  std::string parameter;  ///< a swept or tuned one, for the x axis
  std::string x_range, y_range;  ///< "LOW:HIGH", of which either may be left out
  std::string x_title, y_title;
  std::string scale = "auto";  ///< of the measured values; or linear, or log
  double width_mm = 85;        ///< a journal's column
};

/// Writes one of the report's charts as SVG, PDF or PNG, by the file's ending, and returns its notes, for a
/// caption. It needs Node.js and, but for SVG, rsvg-convert. Throws InputError for a request that these
/// results cannot meet.
Texts write_figure(const Analysis& analysis, const FigureRequest& request, const std::filesystem::path& file);

}  // namespace metahill
