#include "metahill/prose/tuning_notes.hpp"

#include <fmt/format.h>

namespace metahill {

Texts tuning_notes(const Tuning& tuning) {
  Texts notes;
  if (!tuning.winner) {
    notes.emplace_back(tuning.decided ? "Every setting had a tuning run that diverged or failed, so none won."
                                      : "Its tuning is unfinished.");
    return notes;
  }
  const std::vector<Setting>& winner = tuning.candidates[*tuning.winner].values;
  notes.push_back(fmt::format("Tuned to {}: the best of {} settings on {} other seeds.", label_of(winner),
                              tuning.candidates.size(), tuning.seeds));
  for (std::size_t axis = 0; axis < winner.size(); ++axis) {
    if (!std::holds_alternative<double>(winner[axis].value)) continue;
    const auto tried = [&](auto compare) {
      return std::ranges::any_of(tuning.candidates, [&](const Candidate& other) {
        return compare(other.values[axis].value, winner[axis].value);
      });
    };
    if (tried(std::less()) == tried(std::greater())) continue;
    notes.push_back(fmt::format("The winning {} is at the edge of its range; a better value may lie beyond.",
                                winner[axis].parameter));
  }
  return notes;
}

std::string tuning_methods(const Plan& plan) {
  for (const Cell& cell : plan.cells) {
    if (!cell.tuning) continue;
    return fmt::format(
        "Tuned parameters were chosen for each environment by grid search on {} separate seeds.",
        cell.tuning->seeds);
  }
  return "No parameter was tuned within this study.";
}

}  // namespace metahill
