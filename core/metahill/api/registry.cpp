#include "metahill/api/registry.hpp"

#include <fmt/format.h>

namespace metahill {
namespace {

// Steps are counted in floats, which are exact up to 2^24.
constexpr int most_steps = 16'000'000;

struct Interception {
  Types types;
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
  if (!registered<Type>().emplace(name, std::move(type)).second) {
    throw std::logic_error(fmt::format("'{}' is registered twice", name));
  }
}

template <class Type>
const Type& find(const std::string& name, const char* kind) {
  const auto found = registered<Type>().find(name);
  if (found != registered<Type>().end()) return found->second;
  std::vector<std::string> known;
  for (const auto& entry : registered<Type>()) known.push_back(entry.first);
  throw InputError(fmt::format("unknown {} '{}'; {}", kind, name, suggest(name, known)));
}

}  // namespace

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

Types intercept_types(const std::function<void()>& load) {
  Interception interception;
  const std::unique_ptr<Interception, void (*)(Interception*)> until_return(
      intercepted = &interception, [](Interception*) { intercepted = nullptr; });
  load();
  for (const auto& add : interception.postponed) add();
  return interception.types;
}

bool detail::when_loaded(void (*add)(const char*), const char* source) {
  if (intercepted == nullptr) {
    add(source);
  } else {
    intercepted->postponed.emplace_back([=] { add(source); });
  }
  return true;
}

void add_type(LearnerType type) {
  if (intercepted != nullptr) return intercepted->types.learners.push_back(std::move(type));
  insert(std::move(type));
}

void add_type(EnvironmentType type) {
  if (intercepted != nullptr) return intercepted->types.environments.push_back(std::move(type));
  type.about.parameters.push_back(
      Parameter::integer("max_steps", type.about.max_steps, "steps after which an episode times out")
          .within(1, most_steps));
  insert(std::move(type));
}

}  // namespace metahill
