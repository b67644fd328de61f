#include <fmt/format.h>

#include "apps/study_options.hpp"
#include "metahill/api/host.hpp"
#include "metahill/results/store.hpp"
#include "metahill/runner/slurm.hpp"
#include "metahill/support/files.hpp"

namespace metahill::cli {
namespace {

class Submit final : public Command {
 public:
  void declare(Arguments& arguments) override {
    study_.declare(arguments);
    arguments.integer("--shards", submission_.shards, 1, 10'000, "How many array tasks share the work");
    arguments.optional("--run-timeout", run_timeout_, "Seconds after which a run counts as failed");
    arguments.repeated("--merge-option", submission_.merge_options,
                       "For the merge's sbatch, as --merge-option=--time=10");
    arguments.repeated("sbatch-options", submission_.sbatch_options, "After --, for sbatch");
  }

  int run() override {
    const std::string text = read_file(study_.file);
    const Plan plan = study_.load(text);
    submission_.command = own_command();
    submission_.out = study_.folder(plan);
    const std::filesystem::path snapshot = write_snapshot(plan, text, submission_.shards_folder());
    Store::check(submission_.out, plan);  // refuses now, rather than when the work is done
    Texts& words = submission_.run_arguments = {std::filesystem::absolute(study_.file),
                                                "--snapshot=" + snapshot.string()};
    for (const std::string& assignment : study_.overrides) words.push_back("--set=" + assignment);
    for (const std::string& plugin : study_.plugins)
      words.push_back("--plugin=" + std::filesystem::absolute(plugin).string());
    if (!run_timeout_.empty()) words.push_back("--run-timeout=" + run_timeout_);
    const SlurmJobs jobs = submit(submission_);
    if (jobs.array.empty()) {
      fmt::print("Nothing was submitted, as this was only a test.\n");
      return exit_done;
    }
    fmt::print("Array job: {}\nMerge job: {}\nLogs: {}\nResults, once merged: {}\n", jobs.array, jobs.merge,
               submission_.shards_folder().string(), submission_.out.string());
    return exit_done;
  }

 private:
  StudyOptions study_;
  Submission submission_;
  std::string run_timeout_;
};

const Registered<Submit> submit_command("submit", "Run a study on a Slurm cluster");

}  // namespace
}  // namespace metahill::cli
