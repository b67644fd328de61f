#pragma once

#include <filesystem>
#include <string>

namespace metahill {

enum class Language { cpp, python };

/// Writes a working plug-in project in `folder`, from the learner or the environment in examples/. `command`
/// is how its README calls metahill. Throws InputError if the name will not do or the folder exists.
void scaffold(const std::string& kind, const std::string& name, const std::filesystem::path& folder,
              const std::string& command, Language language = Language::cpp);

}  // namespace metahill
