#pragma once

#include <string>

#include "metahill/study/job.hpp"

namespace metahill {

class Cache;

/// Sets a completed job's `code` and `key`. The key covers all that determines its runs: resolved parameters,
/// the study's seed, the content of data files (but not their paths), and the code. It leaves out the
/// compiler and the CPU, which change no run, except for whether the CPU has FMA.
void identify(Job& job, Cache& cache);

/// The version, compiler, CPU level and a digest of the core's code, in a line.
[[nodiscard]] std::string this_build();

}  // namespace metahill
