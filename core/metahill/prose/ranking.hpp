#pragma once

#include "metahill/stats/analysis.hpp"

// The results in plain words, for the terminal and the report alike.
namespace metahill {

/// What one environment shows, by its headline metric.
struct Ranking {
  Ranking(const Analysis& analysis, std::size_t environment);

  Metric metric;
  std::vector<int> ranked;    ///< cells, best first
  std::vector<int> unranked;  ///< those with no value
  std::vector<Comparison> comparisons;
  Texts sentences;
};

/// What a reader of the cell's figures must know: failures, stuck runs, time-outs, tuning and caveats.
[[nodiscard]] Texts notes_on(const Analysis& analysis, int cell);

/// "body, success; 1,000,000 practice moves"
[[nodiscard]] std::string told(const Job& job);

/// Empty if every run is stored.
[[nodiscard]] std::string unfinished_note(const Results& results);

/// A paragraph for a paper.
[[nodiscard]] std::string methods_paragraph(const Analysis& analysis);

/// The terminal's summary.
[[nodiscard]] std::string summary_text(const Analysis& analysis);

}  // namespace metahill
