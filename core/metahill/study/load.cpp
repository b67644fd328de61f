#include "metahill/study/load.hpp"

#include <fmt/format.h>

#include "metahill/api/cache.hpp"
#include "metahill/api/registry.hpp"
#include "metahill/study/cells.hpp"
#include "metahill/study/claims.hpp"
#include "metahill/study/grammar.hpp"
#include "metahill/study/limits.hpp"
#include "metahill/study/overrides.hpp"
#include "metahill/support/files.hpp"

namespace metahill {
namespace {

/// The keys that hold more than a value. `x-` keys are free, as a place for anchors.
Texts structured_keys(const Node& root) {
  Texts keys{"environments", "learners", "tuning",   "evaluation", "expect",
             "pictures",     "plugins",  "episodes", "steps"};
  for (const Node& item : root.items) {
    if (item.key.starts_with("x-")) keys.push_back(item.key);
  }
  return keys;
}

std::vector<Plugin> read_plugins(const Node& root, const ValueReader& reader) {
  std::vector<Plugin> plugins;
  const Node* list = root.find("plugins");
  if (list == nullptr) return plugins;
  for (const Node* node : list->one_or_many()) {
    const Node as_map{
        Node::Kind::map, node->key, node->line, "", {{node->kind, "path", node->line, node->text}}};
    const Parameters keys = reader.section(node->kind == Node::Kind::map ? *node : as_map, grammar::plugin());
    if (!keys.values.contains("path")) continue;
    try {
      plugins.push_back(load_plugin(keys.text("path"), with_defaults(keys, grammar::plugin()).text("as")));
    } catch (const InputError& error) {
      reader.mistakes.add(*node, error.what());
    }
  }
  return plugins;
}

void read_reference(const Draft& draft, Mistakes& mistakes, Plan& plan) try {
  if (!draft.keys.values.contains("reference") || !std::ranges::all_of(draft.learners, &Block::sound)) return;
  plan.reference = find_entry(plan.learners, draft.keys.text("reference"), "learner");
} catch (const InputError& error) {
  mistakes.add(*draft.root.find("reference"), error.what());
}

}  // namespace

Plan parse_study(const std::string& text, const std::filesystem::path& path,
                 const std::vector<std::string>& overrides) {
  Mistakes mistakes(path.string());
  if (text.size() > limits::study_bytes) {
    throw InputError(fmt::format("{}: it is larger than the limit of 1 MiB for a study", path.string()));
  }
  Node root = parse_yaml(text, mistakes);
  if (root.kind != Node::Kind::map) {
    mistakes.add({.line = std::max(root.line, 1)},
                 fmt::format("a study is a map with `environments:` and `learners:`, but this holds {}",
                             root.shown()));
    mistakes.raise();
  }
  for (const std::string& assignment : overrides) apply_override(root, assignment, mistakes);

  const ValueReader reader{mistakes, path.parent_path()};
  Plan plan{.plugins = read_plugins(root, reader), .cache = std::make_shared<Cache>()};
  Draft draft{root, reader.section(root, grammar::study(), structured_keys(root))};
  if (const Node* tuning = root.find("tuning")) draft.tuning = reader.section(*tuning, grammar::tuning());
  draft.environments = read_environments(root, draft.tuning, reader);
  draft.learners = read_learners(root, draft.tuning, reader);

  const Parameters keys = with_defaults(draft.keys, grammar::study());
  if (std::error_code absent; is_regular_file(path, absent))
    plan.study_file = absolute(path).lexically_normal();
  plan.name = keys.text("name").empty() ? path.stem().string() : keys.text("name");
  plan.title = keys.text("title").empty() ? plan.name : keys.text("title");
  plan.about = keys.text("about");
  plan.seeds = keys.integer("seeds");
  plan.seed = static_cast<std::uint64_t>(std::get<double>(keys.at("seed")));
  if (plan.name.size() > limits::name_bytes) {
    mistakes.add({.key = "name", .line = root.line},
                 fmt::format("it has more than {} bytes", limits::name_bytes));
  }
  make_cells(draft, reader, plan);
  if (!plan.learners.empty()) read_reference(draft, mistakes, plan);
  read_claims(root, reader, plan);
  mistakes.raise();
  plan.warnings = mistakes.warnings();
  return plan;
}

Component parse_component(const std::string& type, const std::vector<std::string>& assignments) {
  Mistakes mistakes(type);
  Node map{Node::Kind::map};
  for (const std::string& assignment : assignments) apply_override(map, assignment, mistakes);
  const auto& declared =
      is_learner(type) ? learner_type(type).about.parameters : environment_type(type).about.parameters;
  Component component{type, ValueReader{mistakes}.section(map, declared)};
  mistakes.raise();
  return component;
}

Plan load_study(const std::filesystem::path& path, const std::vector<std::string>& overrides) {
  return parse_study(read_file(path, limits::study_bytes >> 20U), path, overrides);
}

}  // namespace metahill
