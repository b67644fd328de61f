#include "metahill/support/installation.hpp"

#include <dlfcn.h>

namespace metahill {
namespace {

const char in_this_library = 0;

Dl_info file_holding(const void* address) {
  Dl_info file{};
  dladdr(address, &file);
  return file;
}

}  // namespace

std::filesystem::path installation_folder() {
  std::filesystem::path lib =
      std::filesystem::canonical(file_holding(&in_this_library).dli_fname).parent_path();
  if (lib.parent_path().filename() == "glibc-hwcaps") lib = lib.parent_path().parent_path();
  return lib.parent_path();
}

bool is_in_library(const void* address) {
  return file_holding(address).dli_fbase == file_holding(&in_this_library).dli_fbase;
}

}  // namespace metahill
