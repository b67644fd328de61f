#pragma once

#include <optional>
#include <string>

namespace metahill {

/// One number for each run of a cell.
struct Quantity {
  int cell = 0;  ///< an index into Plan::cells
  /// A metric. With `episodes`, a series, averaged over them; with `after`, the metric in that evaluation.
  std::string metric;
  std::optional<std::pair<int, int>> episodes;  ///< first and last, from 1
  std::optional<int> after;                     ///< training, in the budget's unit
};

/// A claim about a study's results: an `expect:` line.
struct Expectation {
  /// Whether the source's figure was used in choosing our values, was not, or there is no source.
  enum class Basis { ours, fitted, independent };
  enum class Statistic { mean, median, min, max };

  std::string claim;
  std::string source;  ///< the figure that the source gives
  Basis basis = Basis::ours;
  bool known_miss = false;  ///< it is shown as not reproduced, and does not set the exit status

  Quantity quantity;
  Statistic of = Statistic::mean;  ///< over the runs
  /// Bounds on the statistic or, with `relative_to`, on its ratio to that quantity's. Its interval must meet
  /// them.
  std::optional<double> at_least, at_most;
  std::optional<Quantity> relative_to;
  /// Orderings. They hold if the difference has that sign and is significant.
  std::optional<Quantity> below, above;

  std::string reason;  ///< why a known miss is missed
};

}  // namespace metahill
