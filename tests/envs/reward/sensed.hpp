#pragma once

#include "metahill/check/bench_top.hpp"

namespace metahill::testing {

/// A world that is asked for its senses, at the start of an episode.
struct Sensed : BenchTop {
  Sensed(const std::string& type, const Given& values) : BenchTop(job_of(type, "random", {}, values)) {
    percept.senses.resize(pairing.world.offer.senses.size());
    begin();
  }
};

}  // namespace metahill::testing
