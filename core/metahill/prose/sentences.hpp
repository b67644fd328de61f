#pragma once

#include "metahill/prose/ranking.hpp"

namespace metahill {

/// Who leads, which differences are significant, and what it would take to settle the others.
[[nodiscard]] Texts sentences_on(const Analysis& analysis, const Ranking& ranking);

/// "a; b; c; and 4 more"
[[nodiscard]] std::string some_of(const Texts& items, std::string_view separator = "; ");

}  // namespace metahill
