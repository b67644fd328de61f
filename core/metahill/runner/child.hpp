#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace metahill {

/// A forked process for code that may crash or hang. It sends its parent lists of strings, and dies with it.
class Child {
 public:
  using Message = std::vector<std::string>;
  using Send = std::function<void(const Message&)>;

  /// To be called only while no other thread runs.
  explicit Child(const std::function<void(const Send&)>& work);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Kills it if it still runs.
  ~Child();

  /// Waits until one of them has sent something or ended, or the time is up.
  static void wait_for_any(std::span<const Child* const> children, std::chrono::milliseconds most);
  /// What has arrived, without waiting.
  std::vector<Message> read();
  /// Set by `read` once it has ended: empty if `work` returned, else the cause, such as "it crashed (...)".
  [[nodiscard]] const std::optional<std::string>& ending() const { return ending_; }

 private:
  int process_ = -1, pipe_ = -1;
  std::string unread_;
  bool returned_ = false;
  std::optional<std::string> ending_;
};

/// Returns what `work` returns in a child. Throws std::runtime_error if it crashes, throws or takes too long.
[[nodiscard]] Child::Message in_child(const std::function<Child::Message()>& work, std::chrono::seconds most);

}  // namespace metahill
