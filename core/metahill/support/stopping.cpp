#include "metahill/support/stopping.hpp"

namespace metahill {
namespace {

thread_local const std::atomic<bool>* still_going = nullptr;

}  // namespace

void stop_if_asked() {
  if (still_going != nullptr && !*still_going) throw Stopped();
}

StopScope::StopScope(const std::atomic<bool>& going) { still_going = &going; }
StopScope::~StopScope() { still_going = nullptr; }

}  // namespace metahill
