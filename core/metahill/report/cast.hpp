#pragma once

#include "metahill/report/blocks.hpp"
#include "metahill/stats/analysis.hpp"

namespace metahill {

/// A study's learners as its pages show them: each keeps one label and one mark throughout.
class Cast {
 public:
  /// A mark is a colour, plus this many for each dash pattern. A chart has no more learners in colour.
  static constexpr int colours = 10;

  explicit Cast(const Analysis& study);

  /// Unique, unlike a title.
  [[nodiscard]] const std::string& label(int cell) const { return labels_[plan.cells[cell].learner]; }
  /// The sentence, with the labels of swept learners in place of their long titles.
  [[nodiscard]] std::string with_labels(std::string sentence) const;
  /// What a series, a row or the page's list knows the cell's learner by.
  [[nodiscard]] Json identity(int cell) const;
  /// Its label and mark, for a table.
  [[nodiscard]] Json entry(int cell) const;
  /// Those that rank best anywhere come first.
  [[nodiscard]] int prominence(int cell) const { return best_places_[plan.cells[cell].learner]; }

  /// The environment's cells that have a headline figure, best first.
  [[nodiscard]] std::vector<int> ranked(std::size_t environment) const;
  /// "classics trunk survival", for a saved file.
  [[nodiscard]] std::string file_name(int cell, const std::string& what) const;

  const Analysis& analysis;
  const Plan& plan;

 private:
  void choose_marks();

  Texts labels_;
  std::vector<int> marks_, best_places_;
};

}  // namespace metahill
