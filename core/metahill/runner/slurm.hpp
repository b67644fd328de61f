#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "metahill/study/plan.hpp"

namespace metahill {

struct Submission {
  std::vector<std::string> command;        ///< `metahill` itself, as the nodes see it
  std::vector<std::string> run_arguments;  ///< the study, its snapshot and its options
  std::filesystem::path out;
  int shards = 1;
  std::vector<std::string>
      sbatch_options;  ///< for the array; the merge takes only those that say where and for whom
  std::vector<std::string> merge_options;

  /// Holds a folder and a log for each shard.
  [[nodiscard]] std::filesystem::path shards_folder() const;
};

struct SlurmJobs {
  std::string array, merge;  ///< their numbers; empty after --test-only
};

/// Copies a study's text into `folder`, under a name that also stands for its data, its plug-ins and the
/// code.
[[nodiscard]] std::filesystem::path write_snapshot(const Plan& plan, const std::string& text,
                                                   const std::filesystem::path& folder);
/// Throws InputError if one of those has changed since.
void require_as_submitted(const Plan& plan, const std::filesystem::path& snapshot);

/// Submits an array with a task for each shard, and a job that merges and reports once they have all ended.
/// Shards resume, so submitting again finishes what was left.
SlurmJobs submit(const Submission& submission);

}  // namespace metahill
