#pragma once

#include "metahill/api/scene.hpp"
#include "metahill/prose/ranking.hpp"
#include "metahill/report/cast.hpp"

// The numbers behind each chart, and a note on whatever is left out of it. web/charts draws them, for the
// page and for `figure`. `cells` are those of one environment, best first, and there is at least one.
namespace metahill {

struct CurveChart {         // NOLINT(bugprone-exception-escape): a Json may allocate as it is destroyed
  bool evaluation = false;  ///< of copies; else of training
  std::string name;         ///< the series or the metric
  bool constant = true;     ///< all its points have one value
  Json chart;
};

/// The learning curve, the other series, then each evaluated metric.
[[nodiscard]] std::vector<CurveChart> curve_charts(const Cast& cast, std::span<const int> cells);
/// Null unless the world has time-outs.
[[nodiscard]] Json survival_chart(const Cast& cast, std::span<const int> cells);

/// Each run's value of the metric.
[[nodiscard]] Json distribution_chart(const Cast& cast, std::span<const int> cells,
                                      const std::string& metric);
/// Null unless some of `cells` are compared with each other.
[[nodiscard]] Json pairs_chart(const Cast& cast, std::span<const int> cells,
                               std::span<const Comparison> comparisons);
/// Over all the cell's runs. Null if they made no predictions.
[[nodiscard]] Json confusion_chart(const Cast& cast, int cell);

/// A scene's panel that has axes.
[[nodiscard]] Json plot_chart(const Panel& panel, const std::string& name);

}  // namespace metahill
