#include "apps/allocations.hpp"

#include <cstdlib>

namespace {
thread_local std::uint64_t allocation_count = 0;
}

std::uint64_t metahill::cli::allocations_so_far() { return allocation_count; }

// A sanitizer brings an allocator of its own.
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
