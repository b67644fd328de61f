#pragma once

#include "metahill/stats/analysis.hpp"

namespace metahill {

/// "6.21 [6.18, 6.25]", followed by "(2 runs)" if the mean rests on fewer than `runs`.
[[nodiscard]] std::string figure_of(const Estimate& mean, int runs);

/// A learner's line in a ranking.
struct RankingRow {
  int cell = 0;
  int place = 0;  ///< from 1, and shared by learners that tie; 0 if it has none
  bool applicable = true;
  int runs = 0, failed = 0;
  std::vector<Estimate> means;  ///< for each of Ranking::columns
  std::string inputs;           ///< "body, success; 1,000,000 practice moves"

  [[nodiscard]] std::string figure(std::size_t column) const { return figure_of(means[column], runs); }
};

/// What one environment shows, for the terminal and the report alike.
struct Ranking {
  Ranking(const Analysis& analysis, std::size_t environment);

  Metric metric;  ///< the headline
  /// The headline, then its evaluated counterpart and the world's aside, where there are such.
  std::vector<Metric> columns;
  std::vector<RankingRow> rows;  ///< best first, then the learners with no value
  std::vector<int> ranked;       ///< the cells that have a value, best first
  std::vector<Comparison> comparisons;
  Texts sentences;

  /// "mean steps per episode; lower is better"
  [[nodiscard]] std::string caption() const;
  /// The first `most` rows, and up to as many later ones that had a failed run.
  [[nodiscard]] std::vector<RankingRow> leading(std::size_t most) const;
};

}  // namespace metahill
