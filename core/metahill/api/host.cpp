#include "metahill/api/host.hpp"

#include <fmt/format.h>

namespace metahill {
namespace {

Host* the_host = nullptr;

}  // namespace

Host* host() { return the_host; }
void set_host(Host& interpreter) { the_host = &interpreter; }

Host& host_for(const std::string& what) {
  if (the_host != nullptr) return *the_host;
  throw InputError(
      fmt::format("{} needs Python, which this program does not have; run `pip install .` in metahill's "
                  "source folder, or install its wheel, and use the `metahill` command that pip adds",
                  what));
}

std::vector<std::string> own_command() {
  if (the_host != nullptr) return the_host->command();
  return {std::filesystem::read_symlink("/proc/self/exe")};
}

}  // namespace metahill
