#include "metahill/support/files.hpp"

#include <array>
#include <cstring>
#include <fstream>

#include <fmt/format.h>
#include <unistd.h>

#include "metahill/support/digest.hpp"
#include "metahill/support/errors.hpp"

namespace metahill {

std::string read_file(const std::filesystem::path& path, std::size_t most_mib) {
  const std::size_t most_bytes = most_mib << 20U;
  std::ifstream file(path, std::ios::binary);
  std::string content;
  // Block by block, as a pipe has no size to ask for.
  for (std::array<char, 1U << 16U> block; file && content.size() <= most_bytes;)
    content.append(block.data(), file.read(block.data(), block.size()).gcount());
  if (!file && !file.eof())
    throw InputError(fmt::format("{}: cannot be read: {}", path.string(), std::strerror(errno)));
  if (content.size() > most_bytes)
    throw InputError(fmt::format("{}: it is larger than the limit of {} MiB", path.string(), most_mib));
  return content;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  const bool replaceable = !exists(path) || is_regular_file(symlink_status(path));
  const std::filesystem::path draft =
      replaceable ? std::filesystem::path(fmt::format("{}.{}.part", path.string(), getpid())) : path;
  std::ofstream file(draft, std::ios::binary);
  file << content;
  file.close();
  if (file) return rename(draft, path);
  const std::string cause = std::strerror(errno);
  std::error_code ignored;
  if (replaceable) remove(draft, ignored);
  throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), cause));
}

void try_to_keep(const std::filesystem::path& path, std::string_view content) try {
  create_directories(path.parent_path());
  write_file(path, digest(content).append(content));
} catch (const std::runtime_error&) {
  return;
}

std::optional<std::string> read_if_kept(const std::filesystem::path& path) try {
  constexpr std::size_t digits = 32;
  constexpr std::size_t most_mib = 1U << 20U;
  std::string content = read_file(path, most_mib);
  const std::string checksum = content.substr(0, digits);
  content.erase(0, digits);
  return checksum == digest(content) ? std::optional(std::move(content)) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace metahill
