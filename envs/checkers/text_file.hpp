#pragma once

#include <filesystem>
#include <string>

namespace metahill::checkers {

/// A file's text, with "\n" for each line's end and ASCII for the signs that word processors put in. Throws
/// InputError if it cannot be read, is not text, or is longer than `most_mib` MiB.
[[nodiscard]] std::string read_text(const std::filesystem::path& path, std::size_t most_mib);

}  // namespace metahill::checkers
