#include "metahill/results/store.hpp"

#include <utility>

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

/// Whether a plan is a later version of the stored study: under the same name from the same file, or with its
/// runs.
bool continues(const Plan& plan, const Plan& before, const Database& database) {
  std::error_code gone;
  const bool other_file = !plan.study_file.empty() && exists(fs::path(before.study_file), gone) &&
                          !fs::equivalent(before.study_file, plan.study_file, gone);
  if (before.name == plan.name && !other_file) return true;
  const auto known =
      std::ranges::count_if(plan.cells, [&](const Cell& cell) { return database.has(cell.first_job()); });
  // Two unrelated files may well have one name, and a baseline in common.
  return before.name == plan.name ? 2 * known > std::ssize(plan.cells) : known > 0;
}

}  // namespace

Store::Lock::Lock(const fs::path& folder) : descriptor_(locked(folder)) {}
Store::Lock::~Lock() { close(descriptor_); }

Store::Store(const fs::path& folder, const Plan& plan, Unchanged /*tag*/)
    : lock_(folder), database_(folder, true), page_(report_file(folder)) {
  database_.check_length();
  database_.check_structure();
  const std::optional<StoredStudy> before = database_.study(database_.latest_version());
  if (before && !continues(plan, before->plan, database_)) {
    throw InputError(
        fmt::format("{} holds another study, '{}'{}, which is left alone; give another folder with --out",
                    folder.string(), before->plan.name,
                    before->plan.study_file.empty() ? "" : " from " + before->plan.study_file));
  }
}

Store::Store(const fs::path& folder, const Plan& plan) : Store(folder, plan, Unchanged()) {
  const int earlier = database_.latest_version();
  if (database_.begin_version(plan) != earlier && exists(report_file(folder)))
    rename(report_file(folder), report_file(folder, fmt::format("@{}", earlier)));
}

void Store::put_run(const Job& job, const PackedRun& run) {
  database_.put_run(job, run);
  if (!page_.empty()) remove(std::exchange(page_, {}));
}

void claim_folder(const fs::path& folder) { close(locked(folder)); }

fs::path cache_folder(const fs::path& folder, const Plan& plan) {
  return absolute(folder) / "cache" / signature(plan).substr(0, 16);
}

fs::path default_folder(const Plan& plan) {
  std::string name = plan.name;
  std::ranges::replace_if(
      name, [](unsigned char c) { return c == '/' || c == '\\' || c < ' '; }, '_');
  if (name.starts_with('.')) name[0] = '_';
  return fs::path("results") / name;
}

}  // namespace metahill
