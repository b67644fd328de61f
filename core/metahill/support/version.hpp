#pragma once

// The build reads the project's version from this line.
#define METAHILL_VERSION "0.2.0"
