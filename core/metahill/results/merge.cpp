#include "metahill/results/merge.hpp"

#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/results/results.hpp"
#include "metahill/results/store.hpp"
#include "metahill/study/imported.hpp"

namespace metahill {
namespace {

std::string fault_of(const Results& shard, const Results& first, const std::string& expected) {
  const std::string other = first.folder().string();
  const auto version = [](const Results& of) { return of.build().substr(0, of.build().find(',')); };
  if (signature(shard.plan()) != expected || version(shard) != version(first)) {
    const std::string builds =
        fmt::format("; it was computed by {}, and that by {}", shard.build(), first.build());
    return fmt::format("is from another study, data or code than {}{}", other,
                       shard.build() == first.build() ? "" : builds);
  }
  if (shard.shard().count != first.shard().count) {
    return fmt::format("is one of {} shards, but {} is one of {}", shard.shard().count, other,
                       first.shard().count);
  }
  const std::int64_t missing = shard.missing_runs(shard.shard());
  return missing == 0 ? "" : fmt::format("is unfinished: {} runs are missing; run that shard again", missing);
}

/// Returns the plan, with the winners that the shards found.
Plan checked_plan(const std::vector<std::filesystem::path>& folders) {
  const Results first(folders.front());
  const std::string expected = signature(first.plan());
  Plan plan = first.plan();
  Texts faults;
  std::map<int, std::string> seen;
  for (const std::filesystem::path& folder : folders) {
    const Results shard(folder);
    std::string fault = fault_of(shard, first, expected);
    if (const auto [earlier, is_new] = seen.emplace(shard.shard().index, folder); !is_new && fault.empty()) {
      fault = fmt::format("is doubled: {} is shard {} too", earlier->second, earlier->first);
    }
    if (!fault.empty()) faults.push_back(folder.string() + " " + fault);
    for (std::size_t i = 0; fault.empty() && i < plan.cells.size(); ++i) {
      const Cell& cell = shard.plan().cells[i];
      if (!cell.tuning || !cell.tuning->decided) continue;
      if (plan.cells[i].tuning->decided && plan.cells[i].job.key != cell.job.key) {
        faults.push_back(
            fmt::format("{} tuned {} to another winner than an earlier shard did; run the shards whose "
                        "tuning runs failed again",
                        folder.string(), plan.name_of(cell)));
      }
      plan.cells[i] = cell;
    }
  }
  std::vector<int> absent;
  for (int index = 1; index <= first.shard().count; ++index) {
    if (!seen.contains(index)) absent.push_back(index);
  }
  if (!absent.empty())
    faults.push_back(fmt::format("shard {} of {} is missing", fmt::join(absent, ", "), first.shard().count));
  if (!faults.empty()) throw InputError(fmt::format("{}", fmt::join(faults, "\n")));
  return plan;
}

void copy_runs(const Database& from, Store& to, const Job& job, int seeds) {
  if (const std::string layout = from.layout(job); !layout.empty()) to->put_layout(job, layout);
  from.for_each_run(job, 1, seeds, Detail::state, [&](const Run& run) { to.put_run(job, pack(job, run)); });
}

}  // namespace

void merge_shards(const std::filesystem::path& out, const std::vector<std::filesystem::path>& folders) {
  if (folders.empty()) throw InputError("name the shards' folders after the folder to merge into");
  const Plan plan = checked_plan(folders);
  if (exists(out / Database::file_name) && file_size(out / Database::file_name) > 0 &&
      Results(out).shard().count > 1) {
    throw InputError(
        fmt::format("{} holds a shard; the first folder is the one to merge into", out.string()));
  }
  Store store(out, plan);
  std::set<std::string> builds;
  for (const std::filesystem::path& folder : folders) {
    const Results results(folder);
    const Database& shard = results.database();
    builds.insert(results.build());
    for (const Cell& cell : plan.cells) {
      copy_runs(shard, store, cell.job, last_seed(plan, cell.job));
      if (!cell.tuning) continue;
      for (const Candidate& candidate : cell.tuning->candidates)
        copy_runs(shard, store, candidate.trial, candidate.seeds);
    }
  }
  store->put_study(plan, {}, fmt::to_string(fmt::join(builds, "; ")));
  store->commit();
}

}  // namespace metahill
