#pragma once

#include <cstdint>

namespace metahill::cli {

/// This thread's calls of malloc and aligned_alloc so far, which `new` and Eigen both come down to.
[[nodiscard]] std::uint64_t allocations_so_far();

}  // namespace metahill::cli
