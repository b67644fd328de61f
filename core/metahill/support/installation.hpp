#pragma once

#include <filesystem>

namespace metahill {

/// The folder that holds bin/, lib/ and share/: the build tree, or wherever metahill is installed now.
[[nodiscard]] std::filesystem::path installation_folder();

/// Holds the example studies (studies/) and the templates of new projects (examples/).
[[nodiscard]] inline std::filesystem::path share_folder() { return installation_folder() / "share/metahill"; }

}  // namespace metahill
