#pragma once

#include <filesystem>
#include <vector>

namespace metahill {

/// Joins all the shards of one study into `out`. Throws InputError, before it writes anything, if one is
/// missing, doubled or unfinished, or comes from another study or build.
void merge_shards(const std::filesystem::path& out, const std::vector<std::filesystem::path>& folders);

}  // namespace metahill
