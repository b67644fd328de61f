#include "metahill/simd/cpu_level.hpp"

#include <cstdio>
#include <cstdlib>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    __FINITE_MATH_ONLY__
#error "-ffast-math and its parts change results, and hide runs that diverge: build without them"
#endif

namespace metahill {

CpuLevel loaded_level() { return {METAHILL_CPU_LEVEL, METAHILL_HAS_FMA != 0}; }

#if defined(__x86_64__)
bool cpu_can_run(std::string_view level) {
  if (level.starts_with("x86-64-v4")) return __builtin_cpu_supports("avx512vl");
  if (level.starts_with("x86-64-v3")) return __builtin_cpu_supports("avx2");
  if (level.starts_with("x86-64-v2+avx")) return __builtin_cpu_supports("avx");
  if (level.starts_with("x86-64-v2")) return __builtin_cpu_supports("sse4.2");
  return level == "x86-64";
}

namespace {

// It runs before every other initialiser, and is itself compiled for any x86-64.
[[gnu::constructor(101), gnu::target("arch=x86-64")]] void refuse_lesser_cpu() {
  __builtin_cpu_init();
  bool able = true;
#if defined(__SSE4_2__)
  able = able && __builtin_cpu_supports("sse4.2");
#endif
#if defined(__AVX__)
  able = able && __builtin_cpu_supports("avx");
#endif
#if defined(__AVX2__)
  able = able && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#endif
#if defined(__AVX512VL__)
  able = able && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq");
#endif
#if defined(__AVX512VBMI2__)
  able = able && __builtin_cpu_supports("avx512vbmi2");
#endif
  if (able) return;
  std::fputs(
      "error: this metahill was built for a CPU of level " METAHILL_CPU_LEVEL
      ", and this CPU lacks some of its instructions; build it here, or with -DMETAHILL_ALL_LEVELS=ON\n",
      stderr);
  std::_Exit(2);
}

}  // namespace
#else
bool cpu_can_run(std::string_view level) { return level == METAHILL_CPU_LEVEL; }
#endif

}  // namespace metahill
