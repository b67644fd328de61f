#include "metahill/runner/slurm.hpp"

#include <algorithm>
#include <cstdlib>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "metahill/support/digest.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/files.hpp"
#include "metahill/support/program.hpp"

namespace metahill {
namespace {

/// One of sbatch's options, as the words that it was typed in.
struct SbatchOption {
  std::vector<std::string> words;

  /// sbatch takes any start of a long name that is clear, and a value glued to a letter.
  [[nodiscard]] bool is(std::string_view name, char letter = 0) const {
    constexpr std::size_t least_telling = 3;
    const std::string& word = words.front();
    if (!word.starts_with("--")) return letter != 0 && word[1] == letter;
    const std::string typed = word.substr(2, word.find('=') - 2);
    return typed.size() >= least_telling && name.starts_with(typed);
  }
  [[nodiscard]] std::string value() const {
    const std::string& word = words.back();
    return words.size() > 1 ? word : word.substr(word.starts_with("--") ? word.find('=') + 1 : 2);
  }
  /// Whether it says where, for whom or with what surroundings a job runs, rather than what it needs.
  [[nodiscard]] bool suits_the_merge() const {
    return is("account", 'A') || is("partition", 'p') || is("qos", 'q') || is("clusters", 'M') ||
           is("constraint", 'C') || is("job-name", 'J') || is("chdir", 'D') || is("reservation") ||
           is("export") || is("mail-type") || is("mail-user") || is("comment") || is("wckey");
  }
};

/// The user's options, sorted by the job that they are for.
struct SbatchOptions {
  explicit SbatchOptions(const Submission& submission) : tasks(fmt::format("1-{}", submission.shards)) {
    std::vector<SbatchOption> options;
    for (const std::string& word : submission.sbatch_options) {
      if (word.starts_with('-')) options.emplace_back();
      if (options.empty()) throw InputError(fmt::format("{} is not one of sbatch's options", excerpt(word)));
      options.back().words.push_back(word);
    }
    for (const SbatchOption& option : options) add(option);
    merge.insert(merge.end(), submission.merge_options.begin(), submission.merge_options.end());
  }

  void add(const SbatchOption& option) {
    if (option.is("array", 'a')) {
      const std::string range = option.value().substr(0, option.value().find('%'));
      if (!range.empty() && range != tasks)
        throw InputError(fmt::format(
            "--array: the tasks are {0}, one for each shard; to run four at a time, write --array={0}%4",
            tasks));
      throttle = option.value().substr(range.size());
      return;
    }
    if (option.is("quiet", 'Q')) return;  // it would hide the job's number
    only_a_test = only_a_test || option.is("test-only");
    const bool waits = option.is("wait", 'W');
    if (!waits) array.insert(array.end(), option.words.begin(), option.words.end());
    if (waits || option.suits_the_merge())
      merge.insert(merge.end(), option.words.begin(), option.words.end());
  }

  std::vector<std::string> array, merge;
  std::string tasks, throttle;
  bool only_a_test = false;
};

std::string snapshot_name(const Plan& plan) { return signature(plan).substr(0, 16); }

/// Returns the job's number.
std::string sbatch(const Submission& submission, const std::vector<std::string>& options,
                   const std::string& log, const std::string& line) {
  const std::string folder = boost::replace_all_copy(submission.shards_folder().string(), "%", "%%");
  std::vector<std::string> arguments{"sbatch", "--parsable", "--job-name=metahill",
                                     fmt::format("--output={}/{}", folder, log)};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const std::string answer =
      run_program(arguments, fmt::format("#!/bin/sh\nexec {} {}\n", shell_words(submission.command), line));
  return answer.substr(0, answer.find_first_of(";\n"));
}

}  // namespace

std::filesystem::path Submission::shards_folder() const {
  const std::string results = (absolute(out) / "").lexically_normal().parent_path();
  if (results.find('\\') != std::string::npos)
    throw InputError(fmt::format(
        "Slurm drops a backslash from a log's path, and then runs nothing; give a folder other than {}",
        results));
  return fmt::format("{}.{}-shards", results, shards);
}

std::filesystem::path write_snapshot(const Plan& plan, const std::string& text,
                                     const std::filesystem::path& folder) {
  create_directories(folder);
  std::filesystem::path path = folder / fmt::format("study-{:.8}-{}.yaml", digest(text), snapshot_name(plan));
  write_file(path, text);
  return path;
}

void require_as_submitted(const Plan& plan, const std::filesystem::path& snapshot) {
  if (snapshot.stem().string().ends_with(snapshot_name(plan))) return;
  throw InputError(
      "a data file, a plug-in or metahill itself has changed since it was submitted; submit it again");
}

SlurmJobs submit(const Submission& submission) {
  const std::filesystem::path folder = submission.shards_folder();
  SbatchOptions options(submission);
  std::string run = "run " + shell_words(submission.run_arguments);
  run += fmt::format(
      R"( --shard "$SLURM_ARRAY_TASK_ID/{}" --out {}/"$SLURM_ARRAY_TASK_ID" --threads "${{SLURM_CPUS_ON_NODE:-1}}")",
      submission.shards, shell_word(folder));
  std::string merge = "merge " + shell_word(absolute(submission.out));
  for (int shard = 1; shard <= submission.shards; ++shard)
    merge += " " + shell_word(folder / std::to_string(shard));

  SlurmJobs jobs;
  options.array.push_back("--array=" + options.tasks + options.throttle);
  try {
    jobs.array = sbatch(submission, options.array, "%a.log", run);
  } catch (const std::runtime_error& error) {
    constexpr int usual_most = 1000;
    if (submission.shards <= usual_most) throw;
    throw InputError(
        fmt::format("{}; a task's number must be below MaxArraySize, by default 1001 (see `scontrol show "
                    "config`), so try fewer shards",
                    error.what()));
  }
  if (options.only_a_test) return {};
  // sbatch reads these in place of options, and they are meant for the array.
  for (const char* variable :
       {"SBATCH_ARRAY_INX", "SBATCH_TIMELIMIT", "SBATCH_GPUS", "SBATCH_GRES", "SBATCH_EXCLUSIVE"})
    unsetenv(variable);
  // With afterok, a failed task would leave the merge waiting for ever; this way it says what is missing.
  options.merge.push_back("--dependency=afterany:" + jobs.array);
  jobs.merge = sbatch(submission, options.merge, "merge.log", merge);
  return jobs;
}

}  // namespace metahill
