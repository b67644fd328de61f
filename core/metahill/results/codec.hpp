#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "metahill/results/run.hpp"

namespace metahill {

/// How much of each run to read. Each level includes those before it.
enum class Detail { metrics, episodes, state };

/// A run as it is stored: a part for each level of Detail. Each part ends in a checksum that also covers the
/// job's key and the seed.
struct PackedRun {
  int seed = 0;
  Status status = Status::ok;
  std::string head, episodes, state;

  bool operator==(const PackedRun&) const = default;
};

[[nodiscard]] PackedRun pack(const Job& job, const Run& run);

/// Whether all three parts pass their checksums.
[[nodiscard]] bool is_intact(const Job& job, const PackedRun& packed);

/// None if a checksum is wrong.
[[nodiscard]] std::optional<Run> unpack(const Job& job, const PackedRun& packed, Detail detail);

[[nodiscard]] std::string pack(const std::vector<FieldLayout>& layout);
[[nodiscard]] std::vector<FieldLayout> unpack_layout(const std::string& text);

}  // namespace metahill
