#pragma once

#include <string_view>

// The instruction level of the file being compiled, and its number of lanes. -DMETAHILL_LANES=4 narrows an
// x86-64-v3 build to Arm's width, for tests.
#if defined(METAHILL_LANES)
static_assert(METAHILL_LANES == 4, "only four lanes can be asked for");
#define METAHILL_CPU_LEVEL "x86-64-v3 in four lanes"
#elif defined(__AVX512F__)
#define METAHILL_CPU_LEVEL "x86-64-v4"
#define METAHILL_LANES 16
#elif defined(__AVX2__)
#define METAHILL_CPU_LEVEL "x86-64-v3"
#define METAHILL_LANES 8
#elif defined(__AVX__)
#define METAHILL_CPU_LEVEL "x86-64-v2+avx"
#define METAHILL_LANES 8
#elif defined(__SSE4_2__)
#define METAHILL_CPU_LEVEL "x86-64-v2"
#define METAHILL_LANES 4
#elif defined(__x86_64__)
#define METAHILL_CPU_LEVEL "x86-64"
#define METAHILL_LANES 4
#else
#define METAHILL_CPU_LEVEL "arm"
#define METAHILL_LANES 4
#endif

// Whether the CPU computes a * b + c in one rounding (a fused multiply-add).
#if defined(__FMA__) || defined(__aarch64__)
#define METAHILL_HAS_FMA 1
#else
#define METAHILL_HAS_FMA 0
#endif

namespace metahill {

struct CpuLevel {
  const char* name;
  bool has_fma;  ///< all levels that have it compute the same bits
};

/// The level of the library that was loaded. A package holds several, so it may differ from the macros above.
[[nodiscard]] CpuLevel loaded_level();

/// Whether this CPU has the instructions of the level of that name.
[[nodiscard]] bool cpu_can_run(std::string_view level);

}  // namespace metahill
