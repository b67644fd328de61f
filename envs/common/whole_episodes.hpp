#pragma once

#include <fmt/format.h>

#include "metahill/api/parameters.hpp"

namespace metahill {

/// For a world whose episodes all have so many steps: refuses a `max_steps` that would cut each of them
/// short.
inline void require_whole_episodes(const Parameters& parameters, int steps, const std::string& episode_noun) {
  if (steps <= parameters.integer("max_steps")) return;
  throw ParameterError(
      "max_steps", fmt::format("it would cut every {} short, as one has {} steps; raise it, or leave it out",
                               episode_noun, steps));
}

}  // namespace metahill
