#include "metahill/api/cache.hpp"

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

}  // namespace metahill
