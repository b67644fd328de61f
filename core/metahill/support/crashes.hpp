#pragma once

#include <string>

namespace metahill {

/// Says what a crash of this process would mean from now on, such as "the plug-in P crashed while it loaded".
void explain_crashes(const std::string& message);

/// For a program's `main`: a crash then prints that message, if there is one, and exits with `status`.
void announce_crashes(int status);

}  // namespace metahill
