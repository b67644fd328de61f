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
  std::vector<Axis> axes;
  std::map<std::string, std::vector<Axis>> per_environment;

  /// Where that key is given; else where the block is, under that key's name.
  [[nodiscard]] Node place_of(const std::string& key) const;
  /// Its axes on that environment.
  [[nodiscard]] std::vector<Axis> axes_on(const Entry& environment) const;
  /// The entry for one point of its sweep.
  [[nodiscard]] Entry entry(std::vector<Setting> swept) const;
};

[[nodiscard]] std::vector<Block> read_environments(const Node& study, int automatic_points,
                                                   const ValueReader& reader);
[[nodiscard]] std::vector<Block> read_learners(const Node& study, int automatic_points,
                                               const ValueReader& reader);

}  // namespace metahill
