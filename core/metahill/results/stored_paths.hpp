#pragma once

#include <filesystem>
#include <string>
#include <vector>

// A stored plan names its files relative to the results folder, so that a project can move whole.
namespace metahill {

/// A plan's or a job's JSON, with each file's path as {"file": RELATIVE}.
[[nodiscard]] std::string with_relative_paths(const std::string& json, const std::filesystem::path& folder);

/// The inverse, which also lists the files. One that did not move along with the folder is sought where it
/// was when the folder was at `first_home`.
[[nodiscard]] std::string with_absolute_paths(const std::string& json, const std::filesystem::path& folder,
                                              const std::filesystem::path& first_home,
                                              std::vector<std::filesystem::path>& files);

}  // namespace metahill
