#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeinfo>

namespace metahill {

/// Immutable data that a study's runs share, such as a table or a trained network.
class Cache {
 public:
  /// Calls `make` once for each key, from whichever thread asks first. The key names all that `make` reads.
  template <class T, class Make>
  std::shared_ptr<const T> prepare(const std::string& key, Make&& make) {
    const auto erased = [&]() -> std::shared_ptr<const void> { return std::make_shared<const T>(make()); };
    return std::static_pointer_cast<const T>(find_or_make(typeid(T).name() + (' ' + key), erased));
  }

  /// A digest of the file's content; empty for an empty path.
  std::string content_of(const std::string& path);

  /// For what takes long to make, inside `prepare`: a results folder keeps these bytes for later commands.
  std::string kept(const std::string& key, const std::function<std::string()>& make);
  /// Call it before any run starts.
  void keep_in(std::string folder) { folder_ = std::move(folder); }

 private:
  struct Entry {
    std::mutex making;
    std::shared_ptr<const void> value;
  };

  std::shared_ptr<const void> find_or_make(const std::string& key,
                                           const std::function<std::shared_ptr<const void>()>& make);

  std::string folder_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
};

}  // namespace metahill
