#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace metahill::testing {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

/// A temporary folder in which a test works as a user would.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] std::filesystem::path path(const std::string& name = "") const { return folder_ / name; }
  std::filesystem::path write(const std::string& name, const std::string& content) const;
  [[nodiscard]] std::string read(const std::string& name) const;

  /// Runs the `metahill` command in the folder.
  Finished metahill(const std::vector<std::string>& arguments, const std::string& input = "") const;

 private:
  std::filesystem::path folder_;
};

[[nodiscard]] std::filesystem::path command_path();
[[nodiscard]] std::filesystem::path source_path(const std::string& relative);

}  // namespace metahill::testing
