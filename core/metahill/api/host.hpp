#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "metahill/api/registry.hpp"

namespace metahill {

/// The Python interpreter that this process is, where pip installed the command. The library itself needs
/// none.
class Host {
 public:
  struct Script {
    std::string hash;  ///< of its code, and of all that it imports
    Factories factories;
  };

  virtual ~Host() = default;

  /// The words that start this command anew.
  [[nodiscard]] virtual std::vector<std::string> command() const = 0;
  /// Runs a plug-in's file, once. Throws InputError.
  virtual const Script& load(const std::filesystem::path& path) = 0;
  /// As fork(2), which it tells the interpreter of.
  virtual int fork() = 0;
  /// Returns what puts the interpreter's global generators back as they now are.
  [[nodiscard]] virtual std::function<void()> save_generators() = 0;

  /// The environment `gymnasium`.
  [[nodiscard]] virtual World describe_gymnasium(const Parameters& parameters) const = 0;
  [[nodiscard]] virtual std::unique_ptr<BasicEnvironment<float>> make_gymnasium(
      const EnvironmentSetup& setup) const = 0;
};

/// Null in any other program.
[[nodiscard]] Host* host();
void set_host(Host& interpreter);

/// Throws InputError if there is none, which says how to get one for `what`.
[[nodiscard]] Host& host_for(const std::string& what);

/// The host's command, or else this program's own path.
[[nodiscard]] std::vector<std::string> own_command();

}  // namespace metahill
