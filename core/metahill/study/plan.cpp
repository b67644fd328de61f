#include "metahill/study/plan.hpp"

#include <cmath>

#include <fmt/format.h>

#include "metahill/study/limits.hpp"
#include "metahill/support/digest.hpp"
#include "metahill/support/numbers.hpp"

namespace metahill {

std::string label_of(const std::vector<Setting>& settings) {
  std::string label;
  for (const Setting& setting : settings) {
    label += fmt::format("{}{}={}", label.empty() ? "" : ",", setting.parameter, setting.label);
  }
  return label;
}

const Job* Plan::any_job_on(std::size_t environment) const {
  const Job* found = nullptr;
  for (const Cell& cell : cells_on(environment)) {
    if (cell.applicable && !cell.job.imported) return &cell.job;
    if (cell.applicable) found = &cell.job;
  }
  return found;
}

std::optional<int> parse_episode(const std::string& text) {
  if (text == "last" || text == "longest") return text == "last" ? Picture::last : Picture::longest;
  const double number = parse_number(text).value_or(0);
  if (number < 1 || number > limits::episodes || number != std::floor(number)) return std::nullopt;
  return static_cast<int>(number);
}

int find_entry(const std::vector<Entry>& entries, const std::string& name, const std::string& kind) {
  if (name.empty() && entries.size() == 1) return 0;
  const auto found = std::ranges::find(entries, name, &Entry::name);
  if (found != entries.end()) return static_cast<int>(found - entries.begin());
  Texts names;
  for (const Entry& entry : entries) names.push_back(entry.name);
  const std::string cause =
      name.empty() ? "name the " + kind : fmt::format("the study has no {} '{}'", kind, name);
  throw ParameterError(kind, cause + "; " + suggest(name, names));
}

std::string signature(const Plan& plan) {
  Texts parts{plan.name, std::to_string(plan.seeds)};
  for (const Cell& cell : plan.cells) {
    parts.push_back(plan.name_of(cell) + (cell.tuning ? "" : cell.job.key));
    if (!cell.tuning) continue;
    const Tuning& tuning = *cell.tuning;
    parts.push_back(fmt::format("{} {} {}", tuning.metric, tuning.seeds, tuning.budget));
    for (const auto& axis : tuning.axes) {
      for (const TunedParameter& parameter : axis) parts.push_back(label_of(parameter.values));
    }
    // A search adds candidates, and only in the shards that carry it out.
    for (const Candidate& candidate :
         std::span(tuning.candidates).first(tuning.budget > 0 ? 1 : tuning.candidates.size()))
      parts.push_back(candidate.trial.key);
  }
  return digest(fmt::to_string(fmt::join(parts, "\n")));
}

int find_cell(const Plan& plan, const std::string& environment, const std::string& learner) {
  const int row = find_entry(plan.environments, environment, "environment");
  const int index =
      row * static_cast<int>(plan.learners.size()) + find_entry(plan.learners, learner, "learner");
  if (plan.cells[index].applicable) return index;
  throw ParameterError("learner", fmt::format("the study does not run {}", plan.name_of(plan.cells[index])));
}

}  // namespace metahill
