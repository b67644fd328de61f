#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace metahill {

/// A shared library or, with a Host, a Python file, of learners and environments.
struct Plugin {
  std::string path;
  std::string prefix;  ///< with "ann", its type `delta` is called `ann/delta`
  std::string hash;    ///< of the file; also in each of its types
};

/// Adds the library's types to the registry, for the life of the process; loading it again changes nothing.
/// Returns it with its absolute path and hash. Throws InputError for a file that is missing, was built for
/// another version or CPU level, or brings a name that is taken. Not to be called while a study runs.
Plugin load_plugin(const std::filesystem::path& path, const std::string& prefix = "");

/// Loads the paths of the `--plugin` option.
std::vector<Plugin> load_plugins(const std::vector<std::string>& paths);

/// Loads those that a stored study used. One that was built again since is taken as it is now.
void reload_plugins(const std::vector<Plugin>& plugins);

/// All that this process has loaded, in order.
[[nodiscard]] const std::vector<Plugin>& loaded_plugins();

}  // namespace metahill
