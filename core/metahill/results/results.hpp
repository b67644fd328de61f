#pragma once

#include "metahill/results/database.hpp"
#include "metahill/study/saved_states.hpp"

namespace metahill {

/// A study's results folder, open for reading. It needs neither the study's plug-ins nor its data files.
class Results {
 public:
  /// `DIR` opens the study's latest version, and `DIR@2` its second. Throws InputError if the folder holds no
  /// results, damaged ones, or a newer format.
  explicit Results(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// The study as it was run, with the winners of tuning.
  [[nodiscard]] const Plan& plan() const { return study_.plan; }
  /// The version, compiler and CPU level that computed it, in a line.
  [[nodiscard]] const std::string& build() const { return study_.build; }
  [[nodiscard]] Shard shard() const { return study_.shard; }
  [[nodiscard]] int version() const { return study_.version; }
  /// What opens these results again: the folder, with @N for a version that is not the latest.
  [[nodiscard]] std::string address() const { return folder_.string() + version_mark(); }
  [[nodiscard]] std::filesystem::path report_path() const { return report_file(folder_, version_mark()); }
  /// Writes a file that the user named. Throws InputError rather than replace an input or the report of
  /// any version.
  void write_output(const std::filesystem::path& path, std::string_view content) const;
  /// How many of the reported runs are not stored yet, or are damaged; by default, of the whole study.
  [[nodiscard]] std::int64_t missing_runs(Shard of = {}) const;

  /// Visits those of the job's runs 1 to `seeds` that are stored, in order and one at a time.
  void for_each_run(const Job& job, int seeds, Detail detail,
                    const std::function<void(const Run&)>& visit) const {
    database_.for_each_run(job, 1, seeds, detail, visit);
  }
  /// Throws InputError if the cell has no such run.
  [[nodiscard]] Run run(const Cell& cell, int seed) const;
  /// What that run learned or, with 0, all those that are ok. Throws InputError if there is none.
  [[nodiscard]] SavedStates states(const Cell& cell, int seed = 0) const;
  [[nodiscard]] std::vector<FieldLayout> layout(const Job& job) const;
  [[nodiscard]] const Database& database() const { return database_; }

 private:
  [[nodiscard]] std::string version_mark() const;

  std::filesystem::path folder_;
  Database database_;
  StoredStudy study_;
};

}  // namespace metahill
