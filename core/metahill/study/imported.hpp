#pragma once

#include "metahill/study/episode_files.hpp"
#include "metahill/study/plan.hpp"

// `{type: imported, file: F}`: a learner whose runs another tool has played.
namespace metahill {

/// The last seed that a reported job's runs can have. An imported one has as many as its files.
[[nodiscard]] int last_seed(const Plan& plan, const Job& job);

/// False also where a plug-in's learner has that name.
[[nodiscard]] bool is_imported(const std::string& learner_type);

/// The runs that the files of the job's learner hold for that environment of the study. Throws InputError.
[[nodiscard]] std::vector<const LoggedRun*> logged_runs(const Job& job, const std::string& environment,
                                                        Cache& cache);

/// The environments that its files name; "" stands for monitor files, which name none of ours.
[[nodiscard]] Texts logged_environments(const Job& job, Cache& cache);

/// Those of the run's episodes that end within the job's budget.
[[nodiscard]] std::span<const LoggedEpisode> within_budget(const LoggedRun& run, const Job& job);

/// Completes the job as `Pairing` and `identify` do another, with the metrics that steps and returns give.
/// Throws InputError if those cannot rank it, or if its episodes cannot be that world's.
[[nodiscard]] Job imported_job(Job wanted, const World& world, const std::string& environment, Cache& cache);

}  // namespace metahill
