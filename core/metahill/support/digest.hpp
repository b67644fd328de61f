#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace metahill {

/// 32 hexadecimal digits (XXH3) that tell contents apart. It is no defence against forgery.
[[nodiscard]] std::string digest(std::string_view bytes);

/// The digest of a file's content. Throws InputError if it cannot be read.
[[nodiscard]] std::string digest_file(const std::filesystem::path& path);

}  // namespace metahill
