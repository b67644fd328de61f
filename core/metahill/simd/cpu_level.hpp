#pragma once

// The instruction level of the file being compiled. It fixes the lane width and Eigen's alignment.
#if defined(__AVX512F__)
#define METAHILL_CPU_LEVEL "x86-64-v4"
#elif defined(__AVX2__)
#define METAHILL_CPU_LEVEL "x86-64-v3"
#elif defined(__AVX__)
#define METAHILL_CPU_LEVEL "x86-64-v2+avx"
#elif defined(__SSE4_2__)
#define METAHILL_CPU_LEVEL "x86-64-v2"
#elif defined(__x86_64__)
#define METAHILL_CPU_LEVEL "x86-64"
#else
#define METAHILL_CPU_LEVEL "arm"
#endif
