#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace metahill::cli {

enum ExitStatus { exit_done = 0, exit_failed = 1, exit_bad_input = 2 };

/// Binds a command's arguments to its members. A name with no leading dash is positional; "-o,--out" gives
/// an option two spellings. A member's value beforehand is the default.
class Arguments {
 public:
  virtual ~Arguments() = default;
  virtual void required(const std::string& name, std::string& value, const std::string& help) = 0;
  virtual void optional(const std::string& name, std::string& value, const std::string& help) = 0;
  virtual void repeated(const std::string& name, std::vector<std::string>& values,
                        const std::string& help) = 0;
  virtual void flag(const std::string& name, bool& value, const std::string& help) = 0;
  virtual void integer(const std::string& name, int& value, int least, int most, const std::string& help) = 0;
  virtual void real(const std::string& name, double& value, double least, double most,
                    const std::string& help) = 0;
};

/// One subcommand of `metahill`. `run` returns the exit status, or throws InputError for status 2.
class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  virtual int run() = 0;
};

/// Gives this thread's allocations so far. Only a program that replaces malloc can count them.
using AllocationCounter = std::uint64_t (*)();

/// The whole command, for the executable and for the one that pip installs. Returns the exit status.
int run_command(const std::vector<std::string>& words, AllocationCounter counter);
/// What `run_command` was given; it may be null.
[[nodiscard]] AllocationCounter allocation_counter();

/// The items between commas. A comma belongs to its item inside brackets, as in alvis[gain=1,eta=0.2], inside
/// double quotes, and in any of the `known` names.
[[nodiscard]] std::vector<std::string> split_list(std::string_view text,
                                                  const std::vector<std::string>& known = {});

/// A name of two words, such as "checkers perft", nests the command under the first.
void add_command(const std::string& name, const std::string& summary, std::unique_ptr<Command> command);

template <class C>
struct Registered {
  Registered(const std::string& name, const std::string& summary) {
    add_command(name, summary, std::make_unique<C>());
  }
};

}  // namespace metahill::cli
