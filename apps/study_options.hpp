#pragma once

#include "apps/command.hpp"
#include "metahill/runner/run_study.hpp"
#include "metahill/stats/analysis.hpp"

// What several commands do with a study.
namespace metahill::cli {

inline void declare_plugins(Arguments& arguments, std::vector<std::string>& paths) {
  arguments.repeated("--plugin", paths, "Learners and environments to load: a shared library or a .py file");
}

/// The arguments that choose and alter a study.
struct StudyOptions {
  std::string file, out;
  std::vector<std::string> overrides, plugins;

  void declare(Arguments& arguments);
  /// `text` stands for the file's content.
  [[nodiscard]] Plan read(const std::optional<std::string>& text) const;
  /// Likewise, and prints its warnings.
  [[nodiscard]] Plan load(const std::optional<std::string>& text = std::nullopt) const;
  [[nodiscard]] std::filesystem::path folder(const Plan& plan) const;
};

[[nodiscard]] std::string progress_bar(const Progress& progress, double seconds);

/// Says what it must compute again, and runs with its progress in view. On SIGINT or SIGTERM it stores what
/// has finished, and ends the process with 130 or 143.
Progress run_in_view(const Plan& plan, const std::filesystem::path& folder, RunOptions options);

/// The causes for which runs failed, each after the names of its learner and environment.
[[nodiscard]] Texts failures_of(const Analysis& analysis);

/// Writes the report, and says where.
void show_report(const Analysis& analysis, const std::shared_ptr<Cache>& cache = nullptr);

/// Prints the summary and the claims, writes the report if wanted, and returns the exit status.
int conclude(const std::filesystem::path& folder, bool report, const std::shared_ptr<Cache>& cache = nullptr);

}  // namespace metahill::cli
