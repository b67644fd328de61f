#pragma once

#include "metahill/api/scene.hpp"
#include "metahill/prose/ranking.hpp"
#include "metahill/study/json_forms.hpp"

namespace metahill {

/// The numbers behind each chart. web/charts.js turns them into Vega-Lite, for the page and for `figure`.
class Charts {
 public:
  static constexpr std::size_t most_coloured = 10;

  explicit Charts(const Analysis& analysis);

  /// Unique, unlike a title.
  [[nodiscard]] const std::string& label(int cell) const { return labels_[plan_.cells[cell].learner]; }
  /// A learner keeps it throughout.
  [[nodiscard]] std::string colour(int cell) const;

  /// These take one environment's cells, best first. Past `most_coloured`, curves are grey and the rest is
  /// left out.
  [[nodiscard]] std::vector<Json> curves(const std::vector<int>& cells) const;
  [[nodiscard]] Json distribution(const std::vector<int>& cells) const;
  [[nodiscard]] Json survival(const std::vector<int>& cells) const;
  [[nodiscard]] Json matrix(const Ranking& ranking) const;

  /// The headline metric against each swept learner's parameters.
  [[nodiscard]] std::vector<Json> learner_sweeps(std::size_t environment) const;
  /// Likewise against each swept environment's.
  [[nodiscard]] std::vector<Json> environment_sweeps() const;
  /// The tuning metric against the tuned parameters.
  [[nodiscard]] Json sensitivity(int cell) const;

 private:
  struct SweepPoint {
    int cell;
    std::string series;
    std::vector<Setting> settings;
    Estimate estimate;
  };

  [[nodiscard]] Json begun(const char* kind, const std::string& caption, const std::vector<int>& cells) const;
  [[nodiscard]] Json sweep(const std::string& caption, const std::string& metric,
                           const std::vector<SweepPoint>& points) const;

  const Analysis& analysis_;
  const Plan& plan_;
  Texts labels_;
  std::vector<int> colours_;
};

/// A scene's panel that has axes.
[[nodiscard]] Json plot_of(const Panel& panel);

/// Five significant digits are enough to draw, and keep the page small.
[[nodiscard]] Json drawn_number(double value);

}  // namespace metahill
