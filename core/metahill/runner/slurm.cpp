#include "metahill/runner/slurm.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "metahill/support/program.hpp"

namespace metahill {
namespace {

/// Returns the job's number.
std::string sbatch(const Submission& submission, const std::string& option, const std::string& log,
                   const std::string& line) {
  const std::string folder = boost::replace_all_copy(submission.shards_folder().string(), "%", "%%");
  std::vector<std::string> arguments{"sbatch", "--job-name=metahill",
                                     fmt::format("--output={}/{}", folder, log)};
  arguments.insert(arguments.end(), submission.sbatch_options.begin(), submission.sbatch_options.end());
  arguments.insert(arguments.end(), {"--parsable", option});
  const std::string answer =
      run_program(arguments, fmt::format("#!/bin/sh\nexec {} {}\n", shell_word(submission.command), line));
  return answer.substr(0, answer.find_first_of(";\n"));
}

}  // namespace

std::filesystem::path Submission::shards_folder() const {
  return fmt::format("{}.{}-shards", (absolute(out) / "").lexically_normal().parent_path().string(), shards);
}

SlurmJobs submit(const Submission& submission) {
  const std::filesystem::path folder = submission.shards_folder();
  create_directories(folder);
  std::string run = "run";
  for (const std::string& argument : submission.run_arguments) run += " " + shell_word(argument);
  run += fmt::format(
      R"( --shard "$SLURM_ARRAY_TASK_ID/{}" --out {}/"$SLURM_ARRAY_TASK_ID" --threads "${{SLURM_CPUS_ON_NODE:-1}}")",
      submission.shards, shell_word(folder));
  std::string merge = "merge " + shell_word(absolute(submission.out));
  for (int shard = 1; shard <= submission.shards; ++shard)
    merge += " " + shell_word(folder / std::to_string(shard));

  SlurmJobs jobs;
  jobs.array = sbatch(submission, fmt::format("--array=1-{}", submission.shards), "%a.log", run);
  // With afterok, a failed task would leave the merge waiting for ever; this way it says what is missing.
  jobs.merge = sbatch(submission, "--dependency=afterany:" + jobs.array, "merge.log", merge);
  return jobs;
}

}  // namespace metahill
