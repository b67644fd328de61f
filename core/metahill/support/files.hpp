#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace metahill {

/// The whole file. Throws InputError, which names it, if it cannot be read or holds more than `most_mib` MiB.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_mib = 64);

/// Writes beside the file and renames, so that a reader never sees half of it.
void write_file(const std::filesystem::path& path, std::string_view content);

}  // namespace metahill
