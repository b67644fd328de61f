#pragma once

#include <span>
#include <string_view>

/// What the build knows of its sources; cmake/HashSources.cmake writes the definitions.
namespace metahill::built {

struct Source {
  std::string_view path;
  std::string_view hash;  ///< of the file, and of the code that it shares with others
};

/// Of the core's code that can change a run.
extern const std::string_view core_hash;
extern const std::string_view compiler;
extern const std::span<const Source> components;

}  // namespace metahill::built
