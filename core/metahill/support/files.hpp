#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace metahill {

/// The whole file. Throws InputError, which names it, if it cannot be read or holds more than `most_mib` MiB.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, std::size_t most_mib = 64);

/// Writes beside the file and renames, so that a reader never sees half of it.
void write_file(const std::filesystem::path& path, std::string_view content);

/// For a file that only saves work, and so must never cause an error or a wrong result. It is written with a
/// checksum, if it can be written, and read only if it is whole.
void try_to_keep(const std::filesystem::path& path, std::string_view content);
[[nodiscard]] std::optional<std::string> read_if_kept(const std::filesystem::path& path);

}  // namespace metahill
