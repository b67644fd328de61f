#pragma once

#include "apps/command.hpp"
#include "metahill/runner/run_study.hpp"

// What several commands do with a study.
namespace metahill::cli {

inline void declare_plugins(Arguments& arguments, std::vector<std::string>& paths) {
  arguments.repeated("--plugin", paths, "A shared library of learners and environments to load");
}

/// The arguments that choose and alter a study.
struct StudyOptions {
  std::string file, out;
  std::vector<std::string> overrides, plugins;
  std::string snapshot;  ///< a copy of `file`, to be read in its place

  void declare(Arguments& arguments);
  [[nodiscard]] Plan load() const;
  [[nodiscard]] std::filesystem::path folder(const Plan& plan) const;
};

/// Says what it must compute again, and runs with its progress in view. On SIGINT or SIGTERM it stores what
/// has finished, and ends the process with 130 or 143.
Progress run_in_view(const Plan& plan, const std::filesystem::path& folder, RunOptions options);

/// Prints the summary and the claims, writes the report if wanted, and returns the exit status.
int conclude(const std::filesystem::path& folder, bool report, const std::shared_ptr<Cache>& cache = nullptr);

}  // namespace metahill::cli
