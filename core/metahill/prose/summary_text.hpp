#pragma once

#include "metahill/stats/verdicts.hpp"

// What the terminal shows of a study.
namespace metahill {

/// Each environment's ranking, with its sentences and notes.
[[nodiscard]] std::string summary_text(const Analysis& analysis);

/// Two or three lines for each.
[[nodiscard]] std::string verdicts_text(const std::vector<Verdict>& verdicts);

}  // namespace metahill
