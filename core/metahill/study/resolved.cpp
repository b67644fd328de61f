#include <yaml-cpp/yaml.h>

#include "metahill/study/reference.hpp"

namespace metahill {
namespace {

template <class T>
void emit(YAML::Emitter& out, const T& value) {
  if constexpr (std::is_same_v<T, double>) {
    out << to_text(value);
  } else if constexpr (std::is_same_v<T, std::string> || std::is_arithmetic_v<T>) {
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
  emit(out << YAML::Key << key << YAML::Value, value);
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
    return !cell.applicable || cell.job.evaluation.learns == first;
  };
  return std::ranges::all_of(plan.cells_on(environment), agrees) ? first : std::nullopt;
}

void emit_environment(YAML::Emitter& out, const Entry& entry, const Job& job,
                      std::optional<bool> copies_learn) {
  begin_entry(out, entry);
  emit(out, job.steps > 0 ? "steps" : "episodes", job.episodes);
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

void emit_learner(YAML::Emitter& out, const Plan& plan, std::size_t learner) {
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
    out << YAML::Key << plan.environments[cell->environment].name << YAML::Flow << YAML::BeginMap;
    for (const auto& [name, value] : cell->job.learner.parameters.values) emit(out, name, value);
    out << YAML::EndMap;
  }
  out << YAML::EndMap << YAML::EndMap;
}

}  // namespace

std::string resolved_yaml(const Plan& plan) {
  YAML::Emitter out;
  out << YAML::BeginMap;
  emit(out, "name", plan.name);
  emit(out, "seeds", plan.seeds);
  emit(out, "seed", plan.seed);
  if (plan.reference) emit(out, "reference", plan.learners[*plan.reference].name);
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
  for (std::size_t learner = 0; learner < plan.learners.size(); ++learner) emit_learner(out, plan, learner);
  out << YAML::EndSeq << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

}  // namespace metahill
