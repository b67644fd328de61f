#pragma once

#include <string>

#include "metahill/study/job.hpp"

namespace metahill {

class Cache;

/// Sets a completed job's `code` and `key`. The key covers all that determines its runs: resolved parameters,
/// the study's seed, the content of data files (but not their paths), and the code. It leaves out the
/// compiler and the CPU, which change no run, except for whether the CPU has FMA.
void identify(Job& job, Cache& cache);

/// Whether other code than a stored job's is at hand now, so that only playing it again shows whether it
/// gives the same runs. Throws InputError if the code is the same, but a data file has changed.
[[nodiscard]] bool has_other_code(const Job& stored, const std::shared_ptr<Cache>& cache);

/// The version, compiler, CPU level and a digest of the core's code, in a line.
[[nodiscard]] std::string this_build();

}  // namespace metahill
