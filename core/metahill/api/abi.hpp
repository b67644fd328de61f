#pragma once

#include "metahill/simd/cpu_level.hpp"
#include "metahill/support/version.hpp"

#define METAHILL_ABI_PREFIX "built for metahill "
#define METAHILL_ABI METAHILL_VERSION " (interface " METAHILL_INTERFACE ") at CPU level " METAHILL_CPU_LEVEL
