#include "metahill/results/results.hpp"

#include <fmt/format.h>

#include "metahill/support/output_file.hpp"

namespace metahill {
namespace {

/// The folder and the version, 0 for the latest, that `DIR` or `DIR@N` names.
std::pair<std::filesystem::path, int> parse_address(const std::string& address) {
  constexpr std::size_t most_digits = 9;
  const std::size_t mark = address.find_last_not_of("0123456789");
  const std::size_t digits = address.size() - mark - 1;
  if (std::filesystem::exists(address) || mark == std::string::npos || address[mark] != '@' || digits == 0 ||
      digits > most_digits)
    return {address, 0};
  return {address.substr(0, mark), std::stoi(address.substr(mark + 1))};
}

}  // namespace

Results::Results(const std::filesystem::path& folder)
    : folder_(parse_address(folder).first), database_(folder_, false) {
  const int latest = database_.latest_version();
  const int asked = parse_address(folder).second;
  if (latest == 0)
    throw InputError(fmt::format("{} holds no study yet; run one into that folder", folder_.string()));
  if (asked > latest)
    throw InputError(fmt::format("{} holds the versions 1 to {} of its study", folder_.string(), latest));
  std::optional<StoredStudy> study = database_.study(asked == 0 ? latest : asked);
  if (!study)
    throw InputError(fmt::format(
        "the plan in {} is damaged; `metahill run` writes it again, and keeps the runs", folder.string()));
  study_ = std::move(*study);
}

std::string Results::version_mark() const {
  return version() == database_.latest_version() ? "" : fmt::format("@{}", version());
}

void Results::write_output(const std::filesystem::path& path, std::string_view content) const {
  std::error_code absent;
  const auto refuse = [&](const char* what) {
    throw InputError(fmt::format("{} is {}, and is left alone; give another name", path.string(), what));
  };
  const auto is_it = [&](const std::filesystem::path& other) { return equivalent(other, path, absent); };
  if (is_it(report_file(folder_))) refuse("this study's report");
  for (int version = 1; version <= database_.latest_version() && exists(path, absent); ++version) {
    if (is_it(report_file(folder_, fmt::format("@{}", version)))) refuse("this study's report");
    const std::optional<StoredStudy> study = database_.study(version);
    if (study && std::ranges::any_of(study->files, is_it)) refuse("an input of this study");
  }
  metahill::write_output(path, content);
}

std::int64_t Results::missing_runs(Shard of) const {
  const ShardSeeds share(plan(), of);
  std::int64_t missing = 0;
  for (std::size_t index = 0; index < plan().cells.size(); ++index) {
    const Cell& cell = plan().cells[index];
    if (cell.has_no_winner()) continue;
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
  SavedStates states{.learner = cell.job.learner.type,
                     .environment = cell.job.environment.type,
                     .study_seed = cell.job.study_seed,
                     .trained_on = cell.job.sampling.trained_on,
                     .split = cell.job.sampling.split};
  for (const FieldLayout& field : layout(cell.job)) states.fields.emplace_back(field.name, field.size);
  database_.for_each_run(cell.job, std::max(seed, 1), seed == 0 ? plan().seeds : std::min(seed, plan().seeds),
                         Detail::state, [&](const Run& run) {
                           if (run.status != Status::ok) return;
                           states.runs.push_back(run.state);
                           states.seeds.push_back(run.seed);
                           // Each value takes at least a digit and a comma.
                           require_savable(2 * states.runs.size() * run.state.size());
                         });
  if (states.runs.empty())
    throw InputError(fmt::format("{} has no such run that is ok", plan().name_of(cell)));
  return states;
}

std::vector<FieldLayout> Results::layout(const Job& job) const {
  return unpack_layout(database_.layout(job));
}

}  // namespace metahill
