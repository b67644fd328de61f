#pragma once

#include <atomic>

// Lets Ctrl-C reach long work, such as a network's training or a deep search.
namespace metahill {

/// No std::exception, so that nothing takes it for a failure.
struct Stopped {};

/// Throws Stopped if this thread's work is no longer wanted. Work that may last a second calls it now and
/// then.
void stop_if_asked();

/// While it lives, this thread's work is wanted only as long as `going` holds.
class StopScope {
 public:
  explicit StopScope(const std::atomic<bool>& going);
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();
};

}  // namespace metahill
