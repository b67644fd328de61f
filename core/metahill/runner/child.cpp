#include "metahill/runner/child.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "metahill/api/host.hpp"

namespace metahill {
namespace {

constexpr int served_pipe = 3;  ///< where a program that was started finds its pipe

/// A count, then each string after its length. A message with no string says that the work returned.
void send_through(int pipe, const Child::Message& message) {
  std::string bytes;
  const auto number = [&](std::size_t value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  };
  number(message.size());
  for (const std::string& part : message) {
    number(part.size());
    bytes += part;
  }
  for (std::string_view rest = bytes; !rest.empty();) {
    const ssize_t written = write(pipe, rest.data(), rest.size());
    if (written < 0 && errno != EINTR) _exit(1);
    rest.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

/// Takes one message from the front, if it is whole.
std::optional<Child::Message> take_message(std::string_view& bytes) {
  std::string_view rest = bytes;
  const auto number = [&](std::size_t& value) {
    if (rest.size() < sizeof value) return false;
    std::memcpy(&value, rest.data(), sizeof value);
    rest.remove_prefix(sizeof value);
    return true;
  };
  std::size_t count = 0;
  if (!number(count)) return std::nullopt;
  Child::Message message;
  for (std::size_t size = 0; count > 0; --count) {
    if (!number(size) || rest.size() < size) return std::nullopt;
    message.emplace_back(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  bytes = rest;
  return message;
}

[[noreturn]] void be_the_child(int pipe, const std::function<void(const Child::Send&)>& work) noexcept {
  const rlimit no_core_file{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_file);
  work([pipe](const Child::Message& message) { send_through(pipe, message); });
  std::fflush(nullptr);
  send_through(pipe, {});
  _exit(0);
}

}  // namespace

int Child::start(int (*fork)()) {
  std::array<int, 2> ends{};
  std::fflush(nullptr);
  const pid_t parent = getpid();
  if (pipe2(ends.data(), O_CLOEXEC) == 0) process_ = fork();
  if (process_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (process_ == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    // The parent hears Ctrl-C, and a child that it ended must not count as a crash.
    for (const int stop : {SIGINT, SIGTERM}) std::signal(stop, SIG_IGN);
    dup2(STDERR_FILENO, STDOUT_FILENO);  // what a plug-in prints is a log, not a result
    return ends[1];
  }
  close(ends[1]);
  pipe_ = ends[0];
  fcntl(pipe_, F_SETFL, O_NONBLOCK);
  return -1;
}

Child::Child(const std::function<void(const Send&)>& work) {
  const int pipe = start([] { return host() != nullptr ? host()->fork() : fork(); });
  if (pipe >= 0) be_the_child(pipe, work);
}

Child::Child(std::vector<std::string> command, const std::string& input) {
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  const int file = memfd_create("input", MFD_CLOEXEC);
  if (pwrite(file, input.data(), input.size(), 0) != std::ssize(input))
    throw std::system_error(errno, std::generic_category(), "cannot start a process");
  if (const int pipe = start(fork); pipe >= 0) {
    dup2(file, STDIN_FILENO);
    dup2(pipe, served_pipe);
    fcntl(served_pipe, F_SETFD, 0);
    execv(words[0], words.data());
    _exit(1);
  }
  close(file);
}

bool Child::can_fork() {
  using Threads = std::filesystem::directory_iterator;
  return host() == nullptr || std::distance(Threads("/proc/self/task"), Threads()) == 1;
}

void Child::serve(const std::function<void(const Send&)>& work) {
  fcntl(served_pipe, F_SETFD, FD_CLOEXEC);
  be_the_child(served_pipe, work);
}

Child::~Child() {
  close(pipe_);
  if (ending_) return;
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

void Child::wait_for_any(std::span<const Child* const> children, std::chrono::milliseconds most) {
  std::vector<pollfd> pipes;
  for (const Child* child : children) pipes.push_back({child->pipe_, POLLIN, 0});
  poll(pipes.data(), pipes.size(), static_cast<int>(most.count()));
}

std::vector<Child::Message> Child::read() {
  std::array<char, 1U << 16U> block;
  const ssize_t size = ::read(pipe_, block.data(), block.size());
  if (size > 0) unread_.append(block.data(), size);
  std::vector<Message> messages;
  std::string_view rest = unread_;
  while (std::optional<Message> message = take_message(rest)) {
    returned_ = message->empty();
    if (!returned_) messages.push_back(std::move(*message));
  }
  unread_.erase(0, unread_.size() - rest.size());
  if (size == 0 && !ending_) {
    int status = 0;
    waitpid(process_, &status, 0);
    ending_ = WIFSIGNALED(status) ? fmt::format("it crashed ({})", strsignal(WTERMSIG(status)))
                                  : fmt::format("it ended the process, with status {}", WEXITSTATUS(status));
    if (returned_) ending_ = "";
  }
  return messages;
}

Child::Message in_child(const std::function<Child::Message()>& work, std::chrono::seconds most) {
  if (!Child::can_fork()) return work();
  Child child([&](const Child::Send& send) {
    try {
      Child::Message answer = work();
      answer.emplace_back();
      send(answer);
    } catch (const std::exception& error) {
      send({fmt::format("it threw: {}", error.what())});
    }
  });
  const auto deadline = std::chrono::steady_clock::now() + most;
  Child::Message answer;
  while (!child.ending()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error(fmt::format("it did not finish within {} s", most.count()));
    }
    Child::wait_for_any(std::array<const Child*, 1>{&child}, std::chrono::milliseconds(100));
    for (Child::Message& message : child.read()) answer = std::move(message);
  }
  if (answer.empty() || !answer.back().empty())
    throw std::runtime_error(answer.empty() ? *child.ending() : answer.back());
  answer.pop_back();
  return answer;
}

}  // namespace metahill
