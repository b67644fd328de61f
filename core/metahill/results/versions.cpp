#include "metahill/results/versions.hpp"

#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace metahill {
namespace {

void add_changed_values(const Parameters& before, const Parameters& now, Texts& changes) {
  for (const auto& [name, value] : now.values) {
    const auto old = before.values.find(name);
    if (old == before.values.end() || old->second == value) continue;
    changes.push_back(
        fmt::format("{} went from {} to {}", name, excerpt(to_text(old->second)), excerpt(to_text(value))));
  }
}

/// Empty if the earlier runs still serve. A tuned cell is judged by its first candidate.
std::string reason_for(const Cell& earlier, const Cell& later) {
  const Job& before = earlier.first_job();
  const Job& now = later.first_job();
  if (before.key == now.key) return "";
  if (before.tuning != now.tuning) return now.tuning ? "it is now tuned" : "it is no longer tuned";
  const auto tests = [](const Evaluation& own) {
    return std::tie(own.every, own.every_steps, own.episodes, own.learns);
  };
  Texts changes;
  if (before.code != now.code)
    changes.emplace_back("the code of metahill, the learner or the environment has changed");
  add_changed_values(before.environment.parameters, now.environment.parameters, changes);
  add_changed_values(before.learner.parameters, now.learner.parameters, changes);
  if (before.episodes != now.episodes || before.steps != now.steps)
    changes.emplace_back("the length of a run has changed");
  if (before.study_seed != now.study_seed) changes.emplace_back("the study's seed has changed");
  if (before.learns != now.learns) changes.emplace_back("`learns` has changed");
  if (before.start_from != now.start_from) changes.emplace_back("`start_from` has changed");
  if (tests(before.evaluation) != tests(now.evaluation)) changes.emplace_back("the evaluation has changed");
  return changes.empty() ? "the content of a data file has changed"
                         : fmt::to_string(fmt::join(changes, "; "));
}

}  // namespace

Texts reasons_to_compute_again(const Plan& before, const Plan& now) {
  constexpr std::size_t most_lines = 8;
  std::map<std::string, const Cell*> earlier;
  for (const Cell& cell : before.cells) {
    if (cell.applicable) earlier[before.name_of(cell)] = &cell;
  }
  std::map<std::string, Texts> concerned;
  for (const Cell& cell : now.cells) {
    const auto twin = earlier.find(now.name_of(cell));
    if (!cell.applicable || twin == earlier.end()) continue;
    concerned[reason_for(*twin->second, cell)].push_back(twin->first);
    earlier.erase(twin);
  }
  for (const auto& gone : earlier) concerned["no longer in the study"].push_back(gone.first);
  concerned.erase("");
  Texts lines;
  for (const auto& [reason, names] : concerned)
    lines.push_back(fmt::format("{}{}: {}", names.front(),
                                names.size() > 1 ? fmt::format(" and {} more", names.size() - 1) : "",
                                reason));
  if (lines.size() > most_lines) {
    lines.resize(most_lines);
    lines.push_back(fmt::format("{} further changes", concerned.size() - most_lines));
  }
  return lines;
}

Texts changes_in(const std::filesystem::path& folder, const Plan& now) try {
  const Database database(folder, false);
  const std::optional<StoredStudy> before = database.study(database.latest_version());
  Texts lines = before ? reasons_to_compute_again(before->plan, now) : Texts();
  if (!lines.empty())
    lines.push_back(fmt::format("the earlier results stay, as {}@{}", folder.string(), before->version));
  return lines;
} catch (const InputError&) {
  return {};  // the folder is new, or the run itself will say what is wrong with it
}

std::string versions_text(const std::filesystem::path& folder) {
  const Database database(folder, false);
  std::string text;
  std::optional<StoredStudy> before;
  for (int version = 1; version <= database.latest_version(); ++version) {
    std::optional<StoredStudy> study = database.study(version);
    text += fmt::format("{}@{}  ", folder.string(), version);
    if (!study) {
      text += "its plan is damaged\n";
      continue;
    }
    const Plan& plan = study->plan;
    text += fmt::format("{}{} learner(s) on {} environment(s), {} seeds; {}\n",
                        study->time.empty() ? "" : study->time + " UTC  ", plan.learners.size(),
                        plan.environments.size(), plan.seeds, study->build);
    for (const std::string& line : before ? reasons_to_compute_again(before->plan, plan) : Texts())
      text += "    " + line + "\n";
    before = std::move(study);
  }
  return text;
}

}  // namespace metahill
