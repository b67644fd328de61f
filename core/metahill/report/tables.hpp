#pragma once

#include "metahill/prose/ranking.hpp"
#include "metahill/report/cast.hpp"
#include "metahill/stats/verdicts.hpp"

// The tables of the report and the gallery.
namespace metahill {

[[nodiscard]] Json ranking_table(const Cast& cast, const Ranking& ranking);
/// What a reader of that table must know.
[[nodiscard]] Json ranking_notes(const Cast& cast, const Ranking& ranking);
[[nodiscard]] Json differences_table(const Cast& cast, const Ranking& ranking);
[[nodiscard]] Json metrics_table(const Cast& cast, const Ranking& ranking, std::size_t environment);
/// Every environment's headline figures, and the learners' win rates over all.
[[nodiscard]] block::Blocks tables_across_environments(const Cast& cast);

[[nodiscard]] Json claims_table(std::span<const Verdict> verdicts);
/// The verdict's word, in its colour.
[[nodiscard]] Json verdict_entry(const Verdict& verdict);

}  // namespace metahill
