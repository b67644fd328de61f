#include "metahill/results/results.hpp"

#include <fmt/format.h>

namespace metahill {

Results::Results(const std::filesystem::path& folder) : folder_(folder), database_(folder, false) {
  std::optional<StoredStudy> study = database_.study();
  if (!study)
    throw InputError(fmt::format("{} holds no study yet; run one into that folder", folder.string()));
  study_ = std::move(*study);
}

std::int64_t Results::missing_runs(Shard of) const {
  const ShardSeeds share(plan(), of);
  std::int64_t missing = 0;
  for (std::size_t index = 0; index < plan().cells.size(); ++index) {
    const Cell& cell = plan().cells[index];
    if (cell.tuning && cell.tuning->decided && !cell.tuning->winner) continue;
    const auto stored = database_.statuses(cell.job, plan().seeds);
    missing += std::ranges::count_if(share.seeds(index), [&](int seed) { return !stored[seed]; });
  }
  return missing;
}

Run Results::run(const Cell& cell, int seed) const {
  std::optional<Run> found;
  if (seed <= plan().seeds)
    database_.for_each_run(cell.job, seed, seed, Detail::state, [&](const Run& run) { found = run; });
  if (found) return *found;
  throw InputError(fmt::format("{} has no stored run with seed {}; the study's seeds are 1 to {}",
                               plan().name_of(cell), seed, plan().seeds));
}

SavedStates Results::states(const Cell& cell, int seed) const {
  SavedStates states{cell.job.learner.type, cell.job.environment.type};
  for (const FieldLayout& field : layout(cell.job)) states.fields.emplace_back(field.name, field.size);
  for_each_run(cell.job, plan().seeds, Detail::state, [&](const Run& run) {
    if (run.status == Status::ok && (seed == 0 || seed == run.seed)) states.runs.push_back(run.state);
  });
  if (states.runs.empty())
    throw InputError(fmt::format("{} has no such run that is ok", plan().name_of(cell)));
  return states;
}

std::vector<FieldLayout> Results::layout(const Job& job) const {
  const std::string text = database_.layout(job);
  return text.empty() ? std::vector<FieldLayout>{} : unpack_layout(text);
}

}  // namespace metahill
