#pragma once

#include "metahill/stats/analysis.hpp"

namespace metahill {

/// Text that LaTeX prints as it is. Greek letters and common signs become mathematics, which pdfLaTeX needs.
[[nodiscard]] std::string latex_text(std::string_view text);

/// A booktabs table of learners by environments: each headline mean with its interval, and the best in bold.
[[nodiscard]] std::string paper_table(const Analysis& analysis);

}  // namespace metahill
