#pragma once

#include <filesystem>
#include <string>

namespace metahill {

/// Writes a working plug-in project in `folder`, from examples/learner or examples/environment. `command` is
/// how its README calls metahill. Throws InputError if the name will not do or the folder exists.
void scaffold(const std::string& kind, const std::string& name, const std::filesystem::path& folder,
              const std::string& command);

}  // namespace metahill
