#pragma once

#include <cstdint>
#include <string>

#include "metahill/support/errors.hpp"

/// Each target defines this. It may throw InputError, and nothing else.
void parse(const std::string& text);

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::used]] inline int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  parse({data, data + size});
  return 0;
} catch (const metahill::InputError&) {
  return 0;
}
