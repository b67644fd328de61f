#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace metahill {

/// A process for code that may crash or hang. It sends its parent lists of strings, and dies with it.
class Child {
 public:
  using Message = std::vector<std::string>;
  using Send = std::function<void(const Message&)>;

  /// To be called only while no other thread runs.
  explicit Child(const std::function<void(const Send&)>& work);
  /// Starts a program instead, with that standard input. The program calls `serve`.
  Child(std::vector<std::string> command, const std::string& input);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Kills it if it still runs.
  ~Child();

  /// False in an interpreter that has threads, as a plug-in may start them: a copy of it could deadlock.
  [[nodiscard]] static bool can_fork();
  [[noreturn]] static void serve(const std::function<void(const Send&)>& work);

  /// Waits until one of them has sent something or ended, or the time is up.
  static void wait_for_any(std::span<const Child* const> children, std::chrono::milliseconds most);
  /// What has arrived, without waiting.
  std::vector<Message> read();
  /// Set by `read` once it has ended: empty if `work` returned, else the cause, such as "it crashed (...)".
  [[nodiscard]] const std::optional<std::string>& ending() const { return ending_; }

 private:
  /// Returns the pipe's other end in the child, and -1 in the parent.
  int start(int (*fork)());

  int process_ = -1, pipe_ = -1;
  std::string unread_;
  bool returned_ = false;
  std::optional<std::string> ending_;
};

/// Returns what `work` returns in a child. Throws std::runtime_error if it crashes, throws or takes too long.
/// Where no child can be forked, the work is done here.
[[nodiscard]] Child::Message in_child(const std::function<Child::Message()>& work, std::chrono::seconds most);

}  // namespace metahill
