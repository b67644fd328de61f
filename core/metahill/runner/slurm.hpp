#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace metahill {

struct Submission {
  std::filesystem::path command;           ///< `metahill` itself, as the nodes see it
  std::vector<std::string> run_arguments;  ///< the study and its options
  std::filesystem::path out;
  int shards = 1;
  std::vector<std::string> sbatch_options;

  /// Holds a folder and a log for each shard.
  [[nodiscard]] std::filesystem::path shards_folder() const;
};

struct SlurmJobs {
  std::string array, merge;
};

/// Submits an array with a task for each shard, and a job that merges and reports once they have all ended.
/// Shards resume, so submitting again finishes what was left.
SlurmJobs submit(const Submission& submission);

}  // namespace metahill
