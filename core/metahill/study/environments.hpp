#pragma once

#include "metahill/api/declarations.hpp"
#include "metahill/study/blocks.hpp"
#include "metahill/study/variants.hpp"

namespace metahill {

/// One of the plan's environments, while the study is loaded.
struct Venue {
  const Block* block = nullptr;
  Job job;                     ///< the part that all learners on it share
  std::optional<World> world;  ///< none after a mistake
};

/// Adds an entry to the plan for each point of the blocks' sweeps, and returns a venue for each entry.
[[nodiscard]] std::vector<Venue> expand_environments(const Draft& draft, const ValueReader& reader,
                                                     Expander& expander, Plan& plan);

/// Gives it the presets for "tuning", with which a world can keep some of its data for that alone. They hold
/// for the untuned learners too, so that all stay paired.
void prepare_for_tuning(Venue& venue, Mistakes& mistakes, Cache& cache);

}  // namespace metahill
