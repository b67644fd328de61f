#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "apps/study_options.hpp"
#include "metahill/runner/slurm.hpp"
#include "metahill/simd/cpu_level.hpp"
#include "metahill/study/tuning.hpp"
#include "metahill/support/files.hpp"

namespace metahill::cli {
namespace {

class RunStudy final : public Command {
 public:
  void declare(Arguments& arguments) override {
    study_.declare(arguments);
    arguments.integer("--threads", options_.threads, 1, 1024, "By default, one for each core");
    arguments.optional("--shard", shard_, "I/N: do only the I-th of N shares");
    arguments.real("--run-timeout", options_.run_timeout, 1e-3, 1e9,
                   "Seconds after which a run counts as failed");
    arguments.real("--bookmark-every", options_.bookmark_every, 0, 1e9,
                   "Seconds between the checkpoints from which a long run resumes; by default 10");
    arguments.optional("--snapshot", snapshot_, "For `submit`: the study as it was then");
    arguments.flag("--dry-run", dry_, "Check the study and list its runs");
    arguments.flag("--no-report", no_report_, "Do not write report.html");
  }

  int run() override {
    options_.shard = Shard::parse(shard_);
    const Plan plan = study_.load(snapshot_.empty() ? std::nullopt : std::optional(read_file(snapshot_)));
    if (!snapshot_.empty()) require_as_submitted(plan, snapshot_);
    if (dry_) return list_runs(plan);
    if (!loaded_level().has_fma)
      spdlog::warn(
          "running without FMA instructions: these runs will not have the same bits as on other CPUs");
    const std::filesystem::path folder = study_.folder(plan);
    const Progress progress = run_in_view(plan, folder, options_);
    spdlog::info("{} runs computed, {} already stored", progress.computed, progress.reused);
    return conclude(folder, !no_report_, plan.cache);
  }

 private:
  [[nodiscard]] int list_runs(const Plan& plan) const {
    const ShardSeeds share(plan, options_.shard);
    std::size_t runs = 0;
    for (std::size_t index = 0; index < plan.cells.size(); ++index) {
      const Cell& cell = plan.cells[index];
      if (cell.job.imported) {
        fmt::print("{}: imported\n", plan.name_of(cell));
        continue;
      }
      const std::size_t seeds = share.seeds(index).size();
      const auto trials =
          static_cast<std::size_t>(cell.tuning && seeds > 0 ? most_tuning_runs(*cell.tuning) : 0);
      runs += seeds + trials;
      const char* unit = cell.job.steps > 0 ? "steps" : "episodes";
      fmt::print("{}: {}{}\n", plan.name_of(cell),
                 cell.applicable ? fmt::format("{} runs of {} {}", seeds, cell.job.episodes, unit)
                                 : "not applicable",
                 trials > 0 ? fmt::format(", after up to {} for tuning", trials) : "");
    }
    fmt::print("{} runs in all\n", runs);
    return exit_done;
  }

  StudyOptions study_;
  RunOptions options_;
  std::string shard_ = "1/1";
  std::string snapshot_;  ///< a copy of the study file, to be read in its place
  bool dry_ = false, no_report_ = false;
};

const Registered<RunStudy> run_command("run", "Run a study, or finish one");

}  // namespace
}  // namespace metahill::cli
