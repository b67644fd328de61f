#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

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
  /// Its standard output. Throws unless it exits with 0.
  std::string output(const std::vector<std::string>& arguments) const;
  /// Writes study.yaml and runs it into `out`, with no report.
  Finished run(const std::string& study, const std::string& out = "out",
               std::vector<std::string> options = {}) const;
  [[nodiscard]] std::string table(const std::string& name, const std::string& out = "out") const {
    return output({"export", out, "--table", name});
  }
  [[nodiscard]] nlohmann::json rows(const std::string& name, const std::string& out = "out") const;
  /// Starts the command without waiting for it, and returns its process id.
  [[nodiscard]] int start(const std::vector<std::string>& arguments) const;

 private:
  std::filesystem::path folder_;
};

/// Sends the signal and returns the exit status, or minus the signal if that ended the process.
int stop(int process, int signal);

[[nodiscard]] std::filesystem::path command_path();
/// The plug-in of tests/plugins, whose learners each have a fault.
[[nodiscard]] std::string faulty_plugin();
[[nodiscard]] std::filesystem::path source_path(const std::string& relative);

}  // namespace metahill::testing
