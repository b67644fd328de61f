#pragma once

#include "metahill/stats/analysis.hpp"

namespace metahill {

/// An `expect:` line, judged.
struct Verdict {
  const Expectation* expectation = nullptr;
  std::string claim;     ///< its own words, or else the test
  std::string test;      ///< "late_steps of alvis on trunk is at most 80"
  Estimate measured;     ///< the statistic, ratio or difference that was tested
  std::string obstacle;  ///< why it could not be tested, if so
  bool holds = false;
  std::string remark;                    ///< why a figure that seems to meet its bound does not
  std::optional<Comparison> comparison;  ///< of an ordering

  /// "holds", "FAILS" or "not reproduced".
  [[nodiscard]] std::string word() const;
  [[nodiscard]] std::string basis() const;
  /// The measured figure, with its confidence if that is not 95%, and the remark; or the obstacle.
  [[nodiscard]] std::string figure() const;
  /// Whether it sets the exit status: a known miss excuses a figure, but not an obstacle.
  [[nodiscard]] bool fails() const { return !holds && (!expectation->known_miss || !obstacle.empty()); }
};

[[nodiscard]] std::vector<Verdict> judge(const Analysis& analysis);

}  // namespace metahill
