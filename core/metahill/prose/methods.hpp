#pragma once

#include "metahill/stats/analysis.hpp"

namespace metahill {

/// How the study was run and analysed, in a paragraph for a paper.
[[nodiscard]] std::string methods_paragraph(const Analysis& analysis);

}  // namespace metahill
