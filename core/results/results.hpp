#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "metahill/results/run.hpp"
#include "metahill/study/plan.hpp"

namespace metahill {

/// How much of each run to read. Each level includes those before it.
enum class Detail { metrics, episodes, state };

/// A study's results folder, open for reading. It needs neither the study's plug-ins nor its data files.
class Results {
 public:
  /// Throws InputError if the folder holds no results, damaged ones, or a newer format.
  explicit Results(const std::filesystem::path& folder);
  Results(Results&&) noexcept;
  ~Results();

  /// The study as it was last run, with the winners of tuning.
  [[nodiscard]] const Plan& plan() const;
  /// The version, compiler and CPU level that computed it, in a line.
  [[nodiscard]] const std::string& build() const;
  /// How many of the plan's runs are not stored yet.
  [[nodiscard]] std::int64_t missing_runs() const;

  /// Visits those of the job's runs 1 to `seeds` that are stored, in order and one at a time.
  void for_each_run(const Job& job, int seeds, Detail detail,
                    const std::function<void(const Run&)>& visit) const;
  [[nodiscard]] std::optional<Run> run(const Job& job, int seed) const;
  [[nodiscard]] std::vector<FieldLayout> layout(const Job& job) const;

 private:
  struct File;
  std::unique_ptr<File> file_;
};

}  // namespace metahill
