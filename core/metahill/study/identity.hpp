#pragma once

#include <span>
#include <string>
#include <string_view>

#include "metahill/study/job.hpp"

namespace metahill {

class Cache;

/// Sets a completed job's `code` and `key`. The key covers all that determines its runs: resolved parameters,
/// the study's seed, the content of data files (but not their paths), and the code.
void identify(Job& job, Cache& cache);

/// The version, compiler, CPU level and a digest of the core's code, in a line.
[[nodiscard]] std::string this_build();

/// What the build knows of its sources; cmake/HashSources.cmake writes the definitions.
namespace built {

struct Source {
  std::string_view path;
  std::string_view hash;  ///< of the file, and of the code that it shares with others
};

/// Of the api, the runner, the compiler, its flags and the libraries' versions.
extern const std::string_view core_hash;
extern const std::string_view compiler;
extern const std::span<const Source> components;

}  // namespace built
}  // namespace metahill
