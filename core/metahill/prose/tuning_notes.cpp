#include "metahill/prose/tuning_notes.hpp"

#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace metahill {
namespace {

/// "20", or "8 to 122"
std::string from_to(const std::set<int>& counts) {
  return counts.size() == 1 ? std::to_string(*counts.begin())
                            : fmt::format("{} to {}", *counts.begin(), *counts.rbegin());
}

std::set<int> seeds_of_candidates(const Tuning& tuning) {
  std::set<int> counts;
  for (const Candidate& candidate : tuning.candidates) counts.insert(candidate.seeds);
  return counts;
}

std::string what_won(const Tuning& tuning) {
  const std::string winner = label_of(tuning.candidates[*tuning.winner].values);
  const std::size_t count = tuning.candidates.size();
  const bool kept = tuning.winner == tuning.defaults;
  if (count == 1) return fmt::format("Tuning had only one setting to try, {}.", winner);
  if (tuning.tied) {
    return fmt::format("All {} settings tied on {} in tuning, so it runs with the {}, {}.", count,
                       tuning.metric, kept ? "defaults" : "first", winner);
  }
  const std::string seeds = from_to(seeds_of_candidates(tuning));
  if (kept) {
    return fmt::format(
        "Tuning kept the defaults, {}: of {} settings, on {} other seeds each, none did clearly better.",
        winner, count, seeds);
  }
  return fmt::format("Tuned to {}: the best of {} settings{} on {} other seeds each.", winner, count,
                     tuning.defaults ? ", the defaults among them," : "", seeds);
}

std::string edge_note(const TunedParameter& parameter, const Setting& winner) {
  const double* value = std::get_if<double>(&winner.value);
  if (value == nullptr) return "";
  std::set<Value> searched;
  for (const Setting& setting : parameter.values) searched.insert(setting.value);
  if (parameter.fallback) searched.insert(*parameter.fallback);
  const bool lowest = winner.value == *searched.begin();
  if (lowest == (winner.value == *searched.rbegin())) return "";
  if (*value == (lowest ? parameter.least : parameter.most))
    return fmt::format("The winning {} is the {} that is allowed.", winner.parameter,
                       lowest ? "lowest" : "highest");
  return fmt::format("The winning {} is at the edge of its range; a better value may lie beyond.",
                     winner.parameter);
}

}  // namespace

Texts tuning_notes(const Tuning& tuning) {
  if (!tuning.decided) return {"Its tuning is unfinished."};
  if (!tuning.winner) {
    return {fmt::format("No setting won its tuning, as each had a run with no {}{}.", tuning.metric,
                        tuning.fault.empty() ? "" : " (such as " + tuning.fault + ")")};
  }
  Texts notes{what_won(tuning)};
  if (tuning.tied || tuning.winner == tuning.defaults) return notes;
  auto setting = tuning.candidates[*tuning.winner].values.begin();
  for (const auto& axis : tuning.axes) {
    for (const TunedParameter& parameter : axis) notes.push_back(edge_note(parameter, *setting++));
  }
  std::erase(notes, "");
  return notes;
}

std::string unequal_budgets(const Plan& plan, std::size_t environment) {
  std::map<std::size_t, Texts, std::greater<>> families;
  for (const Cell& cell : plan.cells_on(environment)) {
    if (!cell.tuning && !(cell.tunable && cell.job.learns)) continue;
    // A learner whose whole grid fits into the budget has had all that it could use.
    Texts& alike =
        families[!cell.tuning ? 0
                              : std::max<std::size_t>(cell.tuning->budget, cell.tuning->candidates.size())];
    const std::string& family = plan.learners[cell.learner].family;
    if (std::ranges::count(alike, family) == 0) alike.push_back(family);
  }
  if (families.size() < 2) return "";
  Texts parts;
  for (const auto& [count, names] : families) {
    parts.push_back(fmt::format("{}{} for {}", count == 0 ? "none" : std::to_string(count),
                                parts.empty() ? " settings" : "", fmt::join(names, ", ")));
  }
  return fmt::format(
      "Tuning budgets are unequal: {}. `tuning: {{budget: N, tune: all}}` gives each the same.",
      fmt::join(parts, "; "));
}

std::string tuning_methods(const Plan& plan) {
  std::set<int> budgets;
  std::set<int> seeds;
  bool any_grid = false;
  bool defaults_competed = true;
  for (const Cell& cell : plan.cells) {
    if (!cell.tuning) continue;
    seeds.merge(seeds_of_candidates(*cell.tuning));
    if (cell.tuning->budget > 0) budgets.insert(cell.tuning->budget);
    any_grid = any_grid || cell.tuning->budget == 0;
    defaults_competed = defaults_competed && cell.tuning->defaults;
  }
  if (seeds.empty()) return "No parameter was tuned within this study.";
  Texts searches;
  if (any_grid) searches.emplace_back("grid search");
  if (!budgets.empty())
    searches.push_back(fmt::format("Gaussian-process search over at most {} settings", *budgets.rbegin()));
  return fmt::format(
      "Tuned parameters were chosen for each environment by {}, on {} separate seeds a setting{}.{}",
      fmt::join(searches, " or "), from_to(seeds), seeds.size() > 1 ? " (successive halving)" : "",
      defaults_competed ? " The defaults competed, and were kept unless clearly beaten." : "");
}

}  // namespace metahill
