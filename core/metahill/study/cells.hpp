#pragma once

#include "metahill/study/blocks.hpp"

namespace metahill {

/// A study's text, read but not yet expanded.
struct Draft {
  const Node& root;
  Parameters keys;    ///< those of grammar::study that it gives
  Parameters tuning;  ///< with defaults
  std::vector<Block> environments, learners;
};

/// Expands the sweeps into the plan's entries, and pairs each learner with each environment.
void make_cells(const Draft& draft, const ValueReader& reader, Plan& plan);

}  // namespace metahill
