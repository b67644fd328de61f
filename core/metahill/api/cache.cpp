#include "metahill/api/cache.hpp"

#include "metahill/support/digest.hpp"
#include "metahill/support/files.hpp"

namespace metahill {

std::shared_ptr<const void> Cache::find_or_make(const std::string& key,
                                                const std::function<std::shared_ptr<const void>()>& make) {
  std::unique_lock finding(mutex_);
  Entry& entry = entries_[key];
  finding.unlock();
  const std::scoped_lock making(entry.making);
  if (!entry.value) entry.value = make();
  return entry.value;
}

std::string Cache::content_of(const std::string& path) {
  return path.empty() ? "" : *prepare<std::string>("digest of " + path, [&] { return digest_file(path); });
}

std::string Cache::kept(const std::string& key, const std::function<std::string()>& make) {
  if (folder_.empty()) return make();
  const std::filesystem::path file = std::filesystem::path(folder_) / digest(key);
  if (std::optional<std::string> bytes = read_if_kept(file)) return std::move(*bytes);
  std::string bytes = make();
  try_to_keep(file, bytes);
  return bytes;
}

}  // namespace metahill
