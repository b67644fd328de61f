#pragma once

#include <map>

#include "metahill/study/axes.hpp"

namespace metahill {

/// One item of `environments:` or `learners:`, as the study writes it.
struct Block {
  const Node* node = nullptr;
  bool sound = false;  ///< it has no mistake
  std::string type, name, title;
  Parameters keys;  ///< those of the grammar that it gives
  std::vector<Axis>
      axes;  ///< its parameters; for an environment also `episodes` or `steps`, its own or the study's
  std::map<std::string, std::vector<Axis>> per_environment;
  bool tunes_all = false;  ///< whatever is worth tuning and has no axis
  int budget = 0;          ///< Tuning::budget
  Resolution resolution;

  /// Where that key is given; else where the block is, under that key's name.
  [[nodiscard]] Node place_of(const std::string& key) const;
  /// Its axes on that environment.
  [[nodiscard]] std::vector<Axis> axes_on(const Entry& environment) const;
  /// The entry for one point of its sweep.
  [[nodiscard]] Entry entry(std::vector<Setting> swept) const;
};

/// A study's text, read but not yet expanded.
struct Draft {
  const Node& root;
  Parameters keys;    ///< those of grammar::study that it gives
  Parameters tuning;  ///< likewise, of grammar::tuning
  std::vector<Block> environments, learners;
};

/// `tuning` holds the keys that the study gives in that section.
[[nodiscard]] std::vector<Block> read_environments(const Node& study, const Parameters& tuning,
                                                   const ValueReader& reader);
[[nodiscard]] std::vector<Block> read_learners(const Node& study, const Parameters& tuning,
                                               const ValueReader& reader);

}  // namespace metahill
