#pragma once

#include <filesystem>
#include <string_view>

// For a file that the user names, where a slip of the hand must cost nothing.
namespace metahill {

/// Throws InputError unless a file can be written there, so that a command fails before its work and not
/// after.
void require_writable(const std::filesystem::path& path);

/// Writes it whole. It replaces only a file of the same kind, which is one that begins as `content` does; for
/// any other it throws InputError.
void write_output(const std::filesystem::path& path, std::string_view content);

}  // namespace metahill
