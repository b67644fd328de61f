#include "metahill/support/crashes.hpp"

#include <array>
#include <csignal>
#include <tuple>

#include <unistd.h>

namespace metahill {
namespace {

std::string crash_message;
int crash_status = 0;
pid_t announcing_process = 0;

void announce(int signal) {
  // A child's crash is for its parent to report.
  if (crash_message.empty() || getpid() != announcing_process) {
    std::raise(signal);
    return;
  }
  std::ignore = write(STDERR_FILENO, crash_message.data(), crash_message.size());
  _exit(crash_status);
}

}  // namespace

void explain_crashes(const std::string& message) { crash_message = "error: " + message + "\n"; }

void announce_crashes(int status) {
  static std::array<char, 1U << 16U> spare_stack;  // as the crash may be a full stack
  const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
  sigaltstack(&stack, nullptr);
  crash_status = status;
  announcing_process = getpid();
  struct sigaction action {};
  action.sa_handler = announce;
  action.sa_flags = SA_RESETHAND | SA_ONSTACK;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigaction(signal, &action, nullptr);
}

}  // namespace metahill
