#include "metahill/support/digest.hpp"

#include <cstring>
#include <fstream>
#include <vector>

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "metahill/support/errors.hpp"

namespace metahill {
namespace {

std::string hexadecimal(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

}  // namespace

std::string digest(std::string_view bytes) { return hexadecimal(XXH3_128bits(bytes.data(), bytes.size())); }

std::string digest_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  XXH3_state_t state{};
  XXH3_128bits_reset(&state);
  std::vector<char> block(1U << 16U);
  while (file) {
    file.read(block.data(), std::ssize(block));
    XXH3_128bits_update(&state, block.data(), file.gcount());
  }
  if (!file.eof()) throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  return hexadecimal(XXH3_128bits_digest(&state));
}

}  // namespace metahill
