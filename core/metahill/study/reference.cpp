#include "metahill/study/reference.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/api/cache.hpp"
#include "metahill/study/grammar.hpp"
#include "metahill/study/json_forms.hpp"
#include "metahill/study/pairing.hpp"
#include "metahill/study/values.hpp"

namespace metahill {
namespace {

std::string origin_of(const Parameter& parameter) {
  constexpr std::array names{"ours", "source", "fitted"};
  return names.at(static_cast<std::size_t>(parameter.origin));
}

/// One kind shares its name with a world of another kind.
std::string worlds_of(const std::string& kind) { return kind == "grid" ? "landmark" : kind + " worlds"; }

std::string default_of(const Parameter& parameter) {
  if (parameter.is_required) return "required";
  std::string text = to_text(parameter.fallback);
  const double* number = std::get_if<double>(&parameter.fallback);
  if (text.empty() || (number != nullptr && *number < parameter.range.low)) text = "none";
  for (const auto& [kind, value] : parameter.presets) {
    if (!kind.starts_with(grammar::saved_presets))
      text += fmt::format("; on {} {}", worlds_of(kind), to_text(value));
  }
  return text;
}

std::string values_of(const Parameter& parameter) {
  const auto tuned = parameter.worth_tuning;
  if (!tuned) return allowed_values(parameter);
  return allowed_values(parameter) + (std::holds_alternative<double>(parameter.fallback)
                                          ? fmt::format("; auto tunes {} to {}", tuned->low, tuned->high)
                                          : "; worth tuning");
}

bool needs_no_input(const EnvironmentType& type) {
  return std::ranges::none_of(type.about.parameters, &Parameter::is_required);
}

/// Lines of "label: text" about a type.
using Facts = std::vector<std::pair<std::string, std::string>>;

Facts facts_of(const LearnerType& learner) {
  std::map<std::string, Texts> worlds_by_channels;
  const auto cache = std::make_shared<Cache>();
  for (const auto& [name, environment] : environment_types()) {
    if (!needs_no_input(environment)) continue;
    try {
      const Texts told = Pairing({{name}, {learner.about.name}}, cache).job.told;
      worlds_by_channels[told.empty() ? "nothing" : fmt::to_string(fmt::join(told, ", "))].push_back(name);
    } catch (const InputError&) {
      continue;  // it does not run there by its bare name
    }
  }
  Facts facts;
  for (const auto& [told, worlds] : worlds_by_channels) {
    facts.emplace_back(fmt::format("Channels on {}", fmt::join(worlds, ", ")), told);
  }
  if (!learner.about.tuned_on.empty()) {
    facts.emplace_back("Defaults chosen on", fmt::to_string(fmt::join(learner.about.tuned_on, ", ")));
  }
  return facts;
}

Facts facts_of(const EnvironmentType& environment) {
  Facts facts{{"Episodes by default", std::to_string(environment.about.episodes)}};
  if (!needs_no_input(environment)) return facts;
  Cache cache;
  const World world = environment.describe(with_defaults({}, environment.about.parameters), cache);
  facts.emplace_back("Kind", world.kind);
  facts.emplace_back("Channels", fmt::to_string(fmt::join(world.offer.channels.names(), ", ")));
  facts.emplace_back("Action", name_of(world.offer.action.kind));
  for (const Metric& metric : world.metrics) {
    facts.emplace_back(
        fmt::format("Metric {}{}", metric.name, metric.name == world.headline ? " (headline)" : ""),
        metric.meaning);
  }
  return facts;
}

/// Parameters under a heading, which is empty unless the type has several forms.
using Sections = std::vector<std::pair<std::string, std::vector<Parameter>>>;

Sections sections_of(const EnvironmentType& type) { return {{"", type.about.parameters}}; }
Sections sections_of(const LearnerType& type) {
  Sections sections;
  for (const auto& form : type.forms)
    sections.emplace_back(type.forms.size() > 1 ? "\nOn " + form->about.form + ":\n" : "",
                          form->about.parameters);
  return sections;
}

bool has_lanes(const EnvironmentType& type) { return makes<Pack>(*type.factory); }
bool has_lanes(const LearnerType& type) {
  return std::ranges::any_of(type.forms, [](const auto& form) { return makes<Pack>(*form); });
}

template <class Type>
std::string described(const Type& type) {
  std::string text = fmt::format("{}: {}\n\n", type.about.name, type.about.summary);
  for (const auto& [label, fact] : facts_of(type)) text += fmt::format("{}: {}\n", label, fact);
  for (const auto& [heading, parameters] : sections_of(type)) {
    text += heading;
    for (const Parameter& parameter : parameters) {
      text +=
          fmt::format("\n{}: {}\n    default: {} ({})\n    takes: {}\n", parameter.name, parameter.meaning,
                      default_of(parameter), origin_of(parameter), values_of(parameter));
    }
  }
  return text;
}

std::string markdown_table(const std::vector<Parameter>& parameters, bool with_origin) {
  if (parameters.empty()) return "";
  const auto cell = [](const std::string& text) { return boost::replace_all_copy(text, "|", "\\|"); };
  std::string text = with_origin
                         ? "\n| Key | Meaning | Takes | Default | Origin |\n| --- | --- | --- | --- | --- |\n"
                         : "\n| Key | Meaning | Takes | Default |\n| --- | --- | --- | --- |\n";
  for (const Parameter& parameter : parameters) {
    text += fmt::format("| `{}` | {} | {} | {} |{}\n", parameter.name, cell(parameter.meaning),
                        values_of(parameter), cell(default_of(parameter)),
                        with_origin ? " " + origin_of(parameter) + " |" : "");
  }
  return text;
}

template <class Types>
std::string markdown_sections(const Types& types) {
  std::string text;
  for (const auto& [name, type] : types) {
    text += fmt::format("\n### {}\n\n{}.\n\n", name, type.about.summary);
    for (const auto& [label, fact] : facts_of(type)) text += fmt::format("- {}: {}\n", label, fact);
    for (const auto& [heading, parameters] : sections_of(type))
      text += heading + markdown_table(parameters, true);
  }
  return text;
}

template <class Types>
Json listed_as_json(const Types& types) {
  Json all = Json::array();
  for (const auto& [name, type] : types) {
    Json parameters = Json::array();
    for (const Parameter& parameter : type.about.parameters) {
      Json presets = Json::object();
      for (const auto& [kind, value] : parameter.presets) presets[kind] = plain_json(value);
      parameters.push_back({{"name", parameter.name},
                            {"meaning", parameter.meaning},
                            {"takes", values_of(parameter)},
                            {"default", plain_json(parameter.fallback)},
                            {"presets", presets},
                            {"required", parameter.is_required},
                            {"origin", origin_of(parameter)}});
    }
    all.push_back({{"name", name},
                   {"summary", type.about.summary},
                   {"lanes", has_lanes(type)},
                   {"parameters", parameters}});
  }
  return all;
}

}  // namespace

std::string list_text() {
  std::string text;
  const auto add = [&](const char* heading, const auto& types) {
    text += heading;
    for (const auto& [name, type] : types) text += fmt::format("  {:<17} {}\n", name, type.about.summary);
  };
  add("Learners\n", learner_types());
  add("\nEnvironments\n", environment_types());
  return text;
}

std::string list_json() {
  return dumped({{"learners", listed_as_json(learner_types())},
                 {"environments", listed_as_json(environment_types())}},
                2) +
         "\n";
}

std::string describe_text(const std::string& name) {
  return is_learner(name) ? described(learner_type(name)) : described(environment_type(name));
}

std::string reference_markdown() {
  std::string text =
      "# Reference\n\nGenerated from the declarations: `metahill describe --all > docs/reference.md`. A "
      "default's origin is the\npublication (source), our choice (ours), or a fit to a published figure "
      "(fitted). "
      "A learner's channels are listed\nfor the worlds that need no file, so not for `table`.\n\n## Study "
      "keys\n\n"
      "These take plain values. [Studies](studies.md) shows those that hold lists or maps: `environments`, "
      "`learners`,\n"
      "`per_environment`, `sweep` with `zip`, `tune`, `plugins`, and `expect` with `below`, `above` and "
      "`relative_to`.\n";
  const std::vector<std::pair<const char*, grammar::Keys>> sections{
      {"Top level", grammar::joined(grammar::study(), grammar::length())},
      {"An item of `environments`", grammar::joined(grammar::environment(), grammar::length())},
      {"An item of `learners`", grammar::learner()},
      {"A learner of `type: imported`", grammar::imported()},
      {"A range, in `sweep` or `tune`", grammar::range()},
      {"`tuning`", grammar::tuning()},
      {"`evaluation`", grammar::evaluation()},
      {"An item of `expect`", grammar::joined(grammar::quantity(), grammar::expectation())},
      {"An item of `pictures`", grammar::picture()},
      {"An item of `plugins`", grammar::plugin()}};
  for (const auto& [title, keys] : sections)
    text += fmt::format("\n### {}\n{}", title, markdown_table(keys, false));
  return text + "\n## Learners\n" + markdown_sections(learner_types()) + "\n## Environments\n" +
         markdown_sections(environment_types());
}

}  // namespace metahill
