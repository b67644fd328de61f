#include "metahill/study/resolved.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <yaml-cpp/yaml.h>

namespace metahill {
namespace {

/// Whether every YAML reader takes it for text without quotes, unlike `no`, `3` or `2024-01-31`.
bool is_plain(const std::string& text) {
  constexpr std::array reserved{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
  const std::string lower = boost::to_lower_copy(text);
  return lower.find_first_of("abcdefghijklmnopqrstuvwxyz/") == 0 &&
         lower.find_first_of("?:") == std::string::npos && std::ranges::count(reserved, lower) == 0;
}

template <class T>
void emit(YAML::Emitter& out, const T& value) {
  if constexpr (std::is_same_v<T, double>) {
    out << to_text(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    out << (is_plain(value) ? YAML::Auto : YAML::DoubleQuoted) << value;
  } else if constexpr (std::is_arithmetic_v<T>) {
    out << value;
  } else if constexpr (std::is_same_v<T, Value>) {
    std::visit([&](const auto& held) { emit(out, held); }, value);
  } else {
    out << YAML::Flow << YAML::BeginSeq;
    for (const auto& item : value) emit(out, item);
    out << YAML::EndSeq;
  }
}

template <class T>
void emit(YAML::Emitter& out, const std::string& key, const T& value) {
  emit(out, key);
  emit(out, value);
}

void emit_grid(YAML::Emitter& out, const TunedParameter& parameter, const std::string& zip) {
  out << parameter.values.front().parameter << YAML::BeginMap << "tune";
  if (const std::optional<Spacing> spacing = parameter.spacing; spacing && spacing->count > 1) {
    out << YAML::BeginMap;
    emit(out, "from", spacing->from);
    emit(out, "to", spacing->to);
    emit(out, "count", spacing->count);
    if (spacing->in_ratios)
      out << "scale"
          << "log";
    out << YAML::EndMap;
  } else {
    out << YAML::BeginSeq;
    for (const Setting& setting : parameter.values) emit(out, setting.value);
    out << YAML::EndSeq;
  }
  if (!zip.empty()) emit(out, "zip", zip);
  out << YAML::EndMap;
}

bool keeps_grids(const Cell& cell, Tuned tuned) {
  return cell.tuning && (tuned == Tuned::grids || !cell.tuning->winner);
}

void emit_parameters(YAML::Emitter& out, const Cell& cell, Tuned tuned) {
  out << YAML::Flow << YAML::BeginMap;
  Parameters fixed = cell.job.learner.parameters;
  if (keeps_grids(cell, tuned)) {
    for (const auto& axis : cell.tuning->axes) {
      for (const TunedParameter& parameter : axis) {
        emit_grid(out, parameter, axis.size() > 1 ? axis.front().values.front().parameter : "");
        fixed.values.erase(parameter.values.front().parameter);
      }
    }
  }
  for (const auto& [name, value] : fixed.values) emit(out, name, value);
  out << YAML::EndMap;
}

/// The `tuning` section, if any learner keeps its grids.
void emit_tuning(YAML::Emitter& out, const Plan& plan, Tuned tuned) {
  const Tuning* least = nullptr;  // whole rounds of folds may have raised the others' seeds
  bool by_headline = true;
  for (const Cell& cell : plan.cells) {
    if (!keeps_grids(cell, tuned)) continue;
    if (least == nullptr || cell.tuning->seeds < least->seeds) least = &*cell.tuning;
    by_headline = by_headline && cell.tuning->metric == cell.job.headline;
  }
  if (least == nullptr) return;
  out << "tuning" << YAML::Flow << YAML::BeginMap;
  if (!by_headline) emit(out, "metric", least->metric);
  emit(out, "seeds", least->seeds);
  if (least->budget > 0) emit(out, "budget", least->budget);
  out << YAML::EndMap;
}

void begin_entry(YAML::Emitter& out, const Entry& entry) {
  out << YAML::BeginMap;
  emit(out, "type", entry.type);
  if (entry.name != entry.type) emit(out, "name", entry.name);
  if (entry.title != entry.name) emit(out, "title", entry.title);
}

/// None where the learners differ, as they do only if the study left it to each.
std::optional<bool> whether_all_copies_learn(const Plan& plan, std::size_t environment) {
  const std::optional<bool> first = plan.any_job_on(environment)->evaluation.learns;
  const auto agrees = [&](const Cell& cell) {
    return !cell.applicable || cell.job.imported || cell.job.evaluation.learns == first;
  };
  return std::ranges::all_of(plan.cells_on(environment), agrees) ? first : std::nullopt;
}

void emit_environment(YAML::Emitter& out, const Entry& entry, const Job& job,
                      std::optional<bool> copies_learn) {
  begin_entry(out, entry);
  emit(out, job.steps > 0 ? "steps" : "episodes", job.steps > 0 ? job.steps : job.episodes);
  for (const auto& [name, value] : job.environment.parameters.values) emit(out, name, value);
  if (job.evaluation.wanted()) {
    out << YAML::Key << "evaluation" << YAML::Flow << YAML::BeginMap;
    emit(out, job.steps > 0 ? "every_steps" : "every",
         std::max(job.evaluation.every, job.evaluation.every_steps));
    emit(out, "episodes", job.evaluation.episodes);
    if (copies_learn) emit(out, "learns", *copies_learn);
    out << YAML::EndMap;
  }
  out << YAML::EndMap;
}

void emit_learner(YAML::Emitter& out, const Plan& plan, std::size_t learner, Tuned tuned) {
  std::vector<const Cell*> cells;
  Texts only;
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    if (!plan.cells_on(e)[learner].applicable) continue;
    cells.push_back(&plan.cells_on(e)[learner]);
    only.push_back(plan.environments[e].name);
  }
  begin_entry(out, plan.learners[learner]);
  if (only.size() < plan.environments.size()) emit(out, "only", only);
  if (!cells.front()->job.learns) emit(out, "learns", false);
  if (!cells.front()->job.start_from.empty()) emit(out, "start_from", cells.front()->job.start_from);
  out << YAML::Key << "per_environment" << YAML::BeginMap;
  for (const Cell* cell : cells) {
    emit(out, plan.environments[cell->environment].name);
    emit_parameters(out, *cell, tuned);
  }
  out << YAML::EndMap << YAML::EndMap;
}

}  // namespace

std::string resolved_yaml(const Plan& plan, Tuned tuned) {
  YAML::Emitter out;
  out << YAML::BeginMap;
  emit(out, "name", plan.name);
  if (plan.title != plan.name) emit(out, "title", plan.title);
  if (!plan.about.empty()) emit(out, "about", plan.about);
  emit(out, "seeds", plan.seeds);
  emit(out, "seed", plan.seed);
  if (plan.reference) emit(out, "reference", plan.learners[*plan.reference].name);
  emit_tuning(out, plan, tuned);
  if (!plan.plugins.empty()) {
    out << YAML::Key << "plugins" << YAML::BeginSeq;
    for (const Plugin& plugin : plan.plugins) {
      emit(out << YAML::Flow << YAML::BeginMap, "path", plugin.path);
      emit(out, "as", plugin.prefix);
      out << YAML::EndMap << YAML::Comment(plugin.hash);
    }
    out << YAML::EndSeq;
  }
  out << YAML::Key << "environments" << YAML::BeginSeq;
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    if (const Job* job = plan.any_job_on(e))
      emit_environment(out, plan.environments[e], *job, whether_all_copies_learn(plan, e));
  }
  out << YAML::EndSeq << YAML::Key << "learners" << YAML::BeginSeq;
  for (std::size_t learner = 0; learner < plan.learners.size(); ++learner)
    emit_learner(out, plan, learner, tuned);
  out << YAML::EndSeq << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

}  // namespace metahill
