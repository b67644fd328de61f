#include "metahill/results/store.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace metahill {
namespace {

namespace fs = std::filesystem;

constexpr const char* lock_name = ".results.lock";

int locked(const fs::path& folder) try {
  if (exists(folder) && !is_directory(folder)) {
    throw InputError(fmt::format("{} is a file; give a folder for the results", folder.string()));
  }
  create_directories(folder);
  if (!exists(folder / Database::file_name) && !exists(folder / lock_name) && !is_empty(folder)) {
    throw InputError(fmt::format("{} holds something else, which is left alone; give a new or empty folder",
                                 folder.string()));
  }
  const int descriptor = open((folder / lock_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) throw fs::filesystem_error("", {errno, std::generic_category()});
  // Unlike flock, this works on network disks, and a child process does not inherit it.
  if (lockf(descriptor, F_TLOCK, 0) == 0) return descriptor;
  const int cause = errno;
  close(descriptor);
  if (cause != EACCES && cause != EAGAIN) throw fs::filesystem_error("", {cause, std::generic_category()});
  throw InputError(fmt::format(
      "{} is in use by another metahill process; wait for it, or give another folder", folder.string()));
} catch (const fs::filesystem_error& error) {
  throw InputError(fmt::format("cannot write to {}: {}", folder.string(), error.code().message()));
}

}  // namespace

Store::Lock::Lock(const fs::path& folder) : descriptor_(locked(folder)) {}
Store::Lock::~Lock() { close(descriptor_); }

Store::Store(const fs::path& folder, const Plan& plan) : lock_(folder), database_(folder, true) {
  const std::optional<StoredStudy> before = database_.study();
  if (!before || before->plan.name == plan.name) return;
  const auto known = [&](const Cell& cell) {
    return database_.has(cell.tuning ? cell.tuning->candidates.front().trial : cell.job);
  };
  if (std::ranges::any_of(plan.cells, known)) return;  // it has only been renamed
  throw InputError(fmt::format("{} holds another study, '{}', which is left alone; give another folder",
                               folder.string(), before->plan.name));
}

fs::path default_folder(const Plan& plan) {
  std::string name = plan.name;
  std::ranges::replace_if(
      name, [](unsigned char c) { return c == '/' || c == '\\' || c < ' '; }, '_');
  if (name.starts_with('.')) name[0] = '_';
  return fs::path("results") / name;
}

}  // namespace metahill
