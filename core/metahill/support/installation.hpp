#pragma once

#include <filesystem>

namespace metahill {

/// The folder that holds bin/, lib/ and share/: the build tree, or wherever metahill is installed now.
[[nodiscard]] std::filesystem::path installation_folder();

/// Whether that constant or function is the library's own, rather than a program's or a plug-in's.
[[nodiscard]] bool is_in_library(const void* address);

/// Holds the example studies (studies/) and the templates of new projects (examples/).
[[nodiscard]] inline std::filesystem::path share_folder() { return installation_folder() / "share/metahill"; }

}  // namespace metahill
