#include <cstdlib>

#include "apps/command.hpp"

namespace {
thread_local std::uint64_t allocation_count = 0;
}

int main(int argc, char** argv) {
  return metahill::cli::run_command({argv + 1, argv + argc}, [] { return allocation_count; });
}

// For `bench`: `new` and Eigen both come down to these two. A sanitizer brings an allocator of its own.
#if defined(__GLIBC__) && !defined(METAHILL_SANITIZED)
extern "C" {
void* __libc_malloc(std::size_t size);                           // NOLINT(readability-identifier-naming)
void* __libc_memalign(std::size_t alignment, std::size_t size);  // NOLINT(readability-identifier-naming)

void* malloc(std::size_t size) noexcept {
  ++allocation_count;
  return __libc_malloc(size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  ++allocation_count;
  return __libc_memalign(alignment, size);
}
}
#endif
