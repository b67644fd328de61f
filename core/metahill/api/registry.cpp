#include "metahill/api/registry.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "metahill/support/digest.hpp"
#include "metahill/support/installation.hpp"
#include "metahill/support/source_hashes.hpp"

namespace metahill {
namespace {

// Steps are counted in floats, which are exact up to 2^24.
constexpr int most_steps = 16'000'000;

struct Interception {
  std::string plugin;
  Factories factories;
  std::vector<std::function<void()>> postponed;
};
Interception* intercepted = nullptr;

template <class Type>
std::map<std::string, Type>& registered() {
  static std::map<std::string, Type> types;
  return types;
}

template <class Type>
void insert(Type type) {
  const std::string name = type.about.name;
  if (const auto found = registered<Type>().find(name); found != registered<Type>().end()) {
    if (type.built_in || !found->second.built_in)
      throw InputError(fmt::format("the name '{}' is taken", name));
    type.hides_built_in = true;
  }
  registered<Type>().insert_or_assign(name, std::move(type));
}

template <class Type>
const Type& find(const std::string& name, const char* kind) {
  const auto found = registered<Type>().find(name);
  if (found != registered<Type>().end()) return found->second;
  std::vector<std::string> known;
  for (const auto& entry : registered<Type>()) known.push_back(entry.first);
  throw InputError(fmt::format("unknown {} '{}'; {}", kind, name, suggest(name, known)));
}

bool joins(const LearnerType& form, const LearnerType& family) {
  return !form.about.form.empty() && !family.about.form.empty() && form.built_in == family.built_in &&
         std::ranges::none_of(form.about.actions,
                              [&](ActionKind kind) { return family.form_for(kind) != nullptr; });
}

/// A parameter that two forms share may take whatever either allows.
void join(const LearnerType& form, LearnerType& family) {
  const auto append = [](auto& to, const auto& from) { to.insert(to.end(), from.begin(), from.end()); };
  append(family.forms, form.forms);
  append(family.about.actions, form.about.actions);
  append(family.about.tuned_on, form.about.tuned_on);
  std::vector<Parameter>& all = family.about.parameters;
  for (const Parameter& own : form.about.parameters) {
    const auto twin = std::ranges::find(all, own.name, &Parameter::name);
    if (twin == all.end()) {
      all.push_back(own);
      continue;
    }
    twin->range = {std::min(twin->range.low, own.range.low), std::max(twin->range.high, own.range.high)};
    if (!twin->worth_tuning) twin->worth_tuning = own.worth_tuning;
    for (const std::string& choice : own.choices) {
      if (std::ranges::count(twin->choices, choice) == 0) twin->choices.push_back(choice);
    }
  }
}

std::vector<Parameter> runner_parameters(const AboutEnvironment& about) {
  const bool varies = about.max_steps == 0;
  const std::string meaning = "steps after which an episode times out";
  std::vector added{Parameter::integer("max_steps", about.max_steps,
                                       meaning + (varies ? "; 0 for the task's own limit" : ""))
                        .within(varies ? 0 : 1, most_steps)};
  if (!about.control) return added;
  added.insert(
      added.end(),
      {Parameter::real("sensor_noise", 0, "the deviation of normal noise on all that is sensed")
           .within(0, 1000),
       Parameter::real("action_noise", 0,
                       "likewise on each axis, as a share of its limit; or the chance of a random choice")
           .within(0, 1),
       Parameter::integer("delay", 0, "steps before an action takes effect").within(0, 1000)});
  return added;
}

}  // namespace

std::shared_ptr<const LearnerFactory> LearnerType::form_for(ActionKind kind) const {
  const auto gives = [&](const auto& form) { return std::ranges::count(form->about.actions, kind) > 0; };
  const auto found = std::ranges::find_if(forms, gives);
  return found == forms.end() ? nullptr : *found;
}

const std::map<std::string, LearnerType>& learner_types() { return registered<LearnerType>(); }
const std::map<std::string, EnvironmentType>& environment_types() { return registered<EnvironmentType>(); }

const LearnerType& learner_type(const std::string& name) { return find<LearnerType>(name, "learner"); }
const EnvironmentType& environment_type(const std::string& name) {
  return find<EnvironmentType>(name, "environment");
}

bool is_learner(const std::string& name) {
  if (learner_types().contains(name) || environment_types().contains(name))
    return learner_types().contains(name);
  std::vector<std::string> known;
  for (const auto& entry : learner_types()) known.push_back(entry.first);
  for (const auto& entry : environment_types()) known.push_back(entry.first);
  throw InputError(fmt::format("unknown learner or environment '{}'; {}", name, suggest(name, known)));
}

void add_type(std::shared_ptr<const LearnerFactory> factory, bool built_in, const std::string& prefix) {
  if (intercepted != nullptr) return intercepted->factories.learners.push_back(std::move(factory));
  LearnerType type{factory->about, {factory}, built_in};
  type.about.name.insert(0, prefix);
  for (std::string& world : type.about.tuned_on) {
    if (environment_types().contains(prefix + world)) world.insert(0, prefix);
  }
  const auto family = registered<LearnerType>().find(type.about.name);
  if (family != learner_types().end() && joins(type, family->second)) return join(type, family->second);
  insert(std::move(type));
}

void add_type(std::shared_ptr<const EnvironmentFactory> factory, bool built_in, const std::string& prefix) {
  if (intercepted != nullptr) return intercepted->factories.environments.push_back(std::move(factory));
  EnvironmentType type{factory->about, factory, built_in};
  type.about.name.insert(0, prefix);
  std::vector<Parameter>& parameters = type.about.parameters;
  // A world that has a parameter of one of those names keeps it, and so disturbs itself.
  for (const Parameter& added : runner_parameters(type.about)) {
    if (std::ranges::count(parameters, added.name, &Parameter::name) > 0) type.about.control = false;
  }
  for (Parameter& added : runner_parameters(type.about)) parameters.push_back(std::move(added));
  insert(std::move(type));
}

Factories intercept_factories(const std::string& plugin, const std::function<void()>& load) {
  Interception interception{plugin};
  const std::unique_ptr<Interception, void (*)(Interception*)> until_return(
      intercepted = &interception, [](Interception*) { intercepted = nullptr; });
  load();
  for (const auto& add : interception.postponed) add();
  return interception.factories;
}

std::string detail::Provenance::code() const {
  if (!plugin.empty()) return plugin;
  for (const built::Source& file : built::components) {
    if (built_in && source.ends_with(file.path)) return std::string(file.hash);
  }
  static const std::string program = digest_file("/proc/self/exe");
  return program;
}

bool detail::when_loaded(void (*add)(const Provenance&), const char* source) {
  if (intercepted == nullptr) {
    add({source, "", is_in_library(source)});
  } else {
    intercepted->postponed.emplace_back([=] { add({source, intercepted->plugin}); });
  }
  return true;
}

}  // namespace metahill
