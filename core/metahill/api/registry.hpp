#pragma once

#include <map>
#include <memory>
#include <string>

#include "metahill/api/abi.hpp"
#include "metahill/api/declarations.hpp"

namespace metahill {

template <class R>
class BasicLearner;
template <class R>
class BasicEnvironment;
template <class T>
struct PackGroup;
using Wide = PackGroup<Pack>;

struct LearnerType {
  AboutLearner about;
  std::string source;  ///< the file that registered it
  Needs (*needs)(const Parameters&, const Offer&) = nullptr;
  std::unique_ptr<BasicLearner<float>> (*single)(const LearnerSetup&) = nullptr;
  std::unique_ptr<BasicLearner<Pack>> (*lanes)(const LearnerSetup&) = nullptr;  ///< null for the simple form
  std::unique_ptr<BasicLearner<Wide>> (*wide)(const LearnerSetup&) = nullptr;  ///< null unless it `runs_wide`
  std::string plugin;              ///< the hash of the plug-in that brought it; empty for a built-in
  bool lanes_need_motors = false;  ///< for other actions it has a simple form, `without_motors`
};

struct EnvironmentType {
  AboutEnvironment about;
  std::string source;
  World (*describe)(const Parameters&, Cache&) = nullptr;
  std::unique_ptr<BasicEnvironment<float>> (*single)(const EnvironmentSetup&) = nullptr;
  std::unique_ptr<BasicEnvironment<Pack>> (*lanes)(const EnvironmentSetup&) = nullptr;
  std::unique_ptr<BasicEnvironment<Wide>> (*wide)(const EnvironmentSetup&) = nullptr;
  std::string plugin;
};

[[nodiscard]] const std::map<std::string, LearnerType>& learner_types();
[[nodiscard]] const std::map<std::string, EnvironmentType>& environment_types();

/// These throw InputError, with the nearest name, for an unknown one.
[[nodiscard]] const LearnerType& learner_type(const std::string& name);
[[nodiscard]] const EnvironmentType& environment_type(const std::string& name);
/// False for an environment's name; it throws likewise for one that is neither.
[[nodiscard]] bool is_learner(const std::string& name);

void add_type(LearnerType type);
void add_type(EnvironmentType type);

struct Types {
  std::vector<LearnerType> learners;
  std::vector<EnvironmentType> environments;
};

/// Returns what registers itself during `load`, rather than adding it.
[[nodiscard]] Types intercept_types(const std::function<void()>& load);

namespace detail {

// Marks a plug-in's file, so that one built otherwise is refused before any of its code runs.
[[gnu::used]] static const char abi_stamp[] = METAHILL_ABI_PREFIX METAHILL_ABI;

template <class Component>
constexpr bool has_form_without_motors = requires {
  Component::without_motors;
};

template <class Component>
constexpr bool runs_wide = requires {
  requires Component::runs_wide;
};

template <class Type, class R>
using BaseOf = std::conditional_t<std::is_same_v<Type, LearnerType>, BasicLearner<R>, BasicEnvironment<R>>;

template <class Base, class Component, class Setup>
std::unique_ptr<Base> construct(const Setup& setup) {
  if constexpr (std::is_same_v<Base, BasicLearner<float>> && has_form_without_motors<Component>) {
    if (!setup.offer.action.bounded()) return Component::without_motors(setup);
  }
  return std::make_unique<Component>(setup);
}

template <class Single>
auto type_of(const char* source) {
  if constexpr (std::is_same_v<decltype(Single::about()), AboutLearner>) {
    return LearnerType{Single::about(), source, Single::needs, construct<BasicLearner<float>, Single>};
  } else {
    return EnvironmentType{Single::about(), source, Single::describe,
                           construct<BasicEnvironment<float>, Single>};
  }
}

/// Calls `add` now or, while a plug-in loads, just after: an exception cannot leave a library's initialiser.
bool when_loaded(void (*add)(const char*), const char* source);

template <class Single>
void register_component(const char* source) {
  add_type(type_of<Single>(source));
}

template <template <class> class Component>
void register_component(const char* source) {
  auto type = type_of<Component<float>>(source);
  type.lanes = construct<BaseOf<decltype(type), Pack>, Component<Pack>>;
  if constexpr (runs_wide<Component<float>>)
    type.wide = construct<BaseOf<decltype(type), Wide>, Component<Wide>>;
  if constexpr (has_form_without_motors<Component<float>>) type.lanes_need_motors = true;
  add_type(std::move(type));
}

}  // namespace detail
}  // namespace metahill

/// Registers a learner or an environment: a class for one run, or a class template for lanes too.
#define METAHILL_REGISTER(Component)                   \
  [[maybe_unused]] const bool registered_##Component = \
      ::metahill::detail::when_loaded(::metahill::detail::register_component<Component>, __FILE__)
