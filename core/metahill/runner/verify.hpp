#pragma once

#include "metahill/results/results.hpp"

namespace metahill {

struct Verification {
  std::int64_t stored = 0, recomputed = 0;
  std::size_t damaged = 0;
  Texts different;     ///< runs that come out otherwise now
  Texts incomparable;  ///< cells whose code or data is not at hand, and why
};

/// Reads every run against its checksum, then computes up to `sample` runs of each job again (all with 0) and
/// compares them bit for bit. Throws InputError if the file itself is damaged.
[[nodiscard]] Verification verify(const Results& results, int sample, int threads);

}  // namespace metahill
