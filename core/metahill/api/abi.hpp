#pragma once

#include "metahill/support/version.hpp"

// What a plug-in must agree on with the library. The build defines METAHILL_INTERFACE, a hash of the headers.
#define METAHILL_ABI_PREFIX "built for metahill "
#define METAHILL_LEVEL_PREFIX "built for the CPU level "
#define METAHILL_ABI METAHILL_VERSION " (interface " METAHILL_INTERFACE ")"
