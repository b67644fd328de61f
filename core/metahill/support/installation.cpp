#include "metahill/support/installation.hpp"

#include <dlfcn.h>

namespace metahill {

std::filesystem::path installation_folder() {
  static const char in_this_library = 0;
  Dl_info library{};
  dladdr(&in_this_library, &library);
  return std::filesystem::canonical(library.dli_fname).parent_path().parent_path();
}

}  // namespace metahill
