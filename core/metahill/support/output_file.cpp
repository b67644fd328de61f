#include "metahill/support/output_file.hpp"

#include <cstring>
#include <fstream>

#include <fmt/format.h>
#include <unistd.h>

#include "metahill/support/errors.hpp"
#include "metahill/support/files.hpp"

namespace metahill {

void require_writable(const std::filesystem::path& path) {
  if (is_directory(path)) throw InputError(fmt::format("cannot write {}: it is a folder", path.string()));
  if (access((exists(path) ? path : absolute(path).parent_path()).c_str(), W_OK) != 0)
    throw InputError(fmt::format("cannot write {}: {}", path.string(), std::strerror(errno)));
}

void write_output(const std::filesystem::path& path, std::string_view content) {
  constexpr std::size_t telling_bytes =
      13;  // each of our formats starts with at least so many that never vary
  require_writable(path);
  if (is_regular_file(path) && file_size(path) > 0) {
    std::string start(std::min(telling_bytes, content.size()), '\0');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    if (start.empty() || !content.starts_with(start))
      throw InputError(fmt::format(
          "{} is a file of another kind, and is left alone; give another name, or remove it", path.string()));
  }
  write_file(path, content);
}

}  // namespace metahill
