#pragma once

#include "metahill/report/cast.hpp"

namespace metahill {

/// A metric at each setting of some parameters: a sweep of a learner or of an environment, or a tuning
/// search.
struct Sweep {
  struct Point {
    std::vector<Setting> settings;  ///< a parameter that the point does not read is not among them
    Estimate estimate;              ///< NaN if a run failed, as the others' mean would flatter it
    int cell = 0;
  };

  std::string title, file_name;
  Metric metric;
  std::vector<Point> points;
  std::optional<std::size_t> winner;
  Texts notes;
  bool scattered = false;       ///< its points lie on no grid
  bool of_environment = false;  ///< its points are of several learners
  const char* winner_word = "best";

  /// In the order in which they first appear.
  [[nodiscard]] Texts parameters() const;
};

// An empty `metric` means the headline, or the one that tuning went by.

/// One for each swept learner among these cells of one environment, which come best first.
[[nodiscard]] std::vector<Sweep> learner_sweeps(const Cast& cast, std::span<const int> cells,
                                                const std::string& metric = "");
/// The environments of that family, with every learner. It has no points unless they are swept.
[[nodiscard]] Sweep environment_sweep(const Cast& cast, const std::string& family,
                                      const std::string& metric = "");
/// The cell must be tuned.
[[nodiscard]] Sweep tuning_sweep(const Cast& cast, int cell, const std::string& metric = "");

/// The metric against one parameter, with a line for each learner and each setting of the other parameters.
[[nodiscard]] Json against_parameter(const Cast& cast, const Sweep& sweep, const std::string& parameter);
/// All its points in one chart, if they allow that, and then each parameter's effect.
[[nodiscard]] block::Blocks sweep_charts(const Cast& cast, const Sweep& sweep);

}  // namespace metahill
