#pragma once

#include "metahill/api/abi.hpp"
#include "metahill/api/lane_factory.hpp"
#include "metahill/api/registry.hpp"

// METAHILL_REGISTER, and the factories that it writes.
namespace metahill::detail {

// These mark a plug-in's file, so that one built for another interface, or for a greater CPU, is refused
// before any of its code runs.
[[gnu::used]] static const char abi_stamp[] = METAHILL_ABI_PREFIX METAHILL_ABI;
[[gnu::used]] static const char level_stamp[] = METAHILL_LEVEL_PREFIX METAHILL_CPU_LEVEL;

// Unnamed, as the components that these hold usually are.
namespace {

template <class Kind, class Component>
class Compiled : public Kind {
  static_assert(
      !requires { Component::without_motors; },
      "register that class too, under the same name, with its own `form` and `actions`");

 public:
  explicit Compiled(Provenance provenance) : Kind(Component::about()), provenance_(std::move(provenance)) {}

  [[nodiscard]] std::string code() const final { return provenance_.code(); }
  [[nodiscard]] Isolation isolation() const final {
    return provenance_.plugin.empty() ? Isolation::thread : Isolation::process;
  }
  [[nodiscard]] std::unique_ptr<typename Kind::template Made<float>> make(
      const typename Kind::Setup& setup) const final {
    if constexpr (std::is_constructible_v<Component, decltype(setup)> ||
                  !requires { Component::make(setup); }) {
      return std::make_unique<Component>(setup);
    } else {
      return Component::make(setup);
    }
  }

 private:
  Provenance provenance_;
};

template <class Component>
struct CompiledLearner : Compiled<LearnerFactory, Component> {
  using Kind = LearnerFactory;
  using Compiled<Kind, Component>::Compiled;

  [[nodiscard]] Needs needs(const Parameters& parameters, const Offer& offer) const final {
    return Component::needs(parameters, offer);
  }
};

template <class Component>
struct CompiledEnvironment : Compiled<EnvironmentFactory, Component> {
  using Kind = EnvironmentFactory;
  using Compiled<Kind, Component>::Compiled;

  [[nodiscard]] World describe(const Parameters& parameters, Cache& cache) const final {
    return Component::describe(parameters, cache);
  }
};

template <class Component>
using FactoryOf = std::conditional_t<std::is_same_v<decltype(Component::about()), AboutLearner>,
                                     CompiledLearner<Component>, CompiledEnvironment<Component>>;

template <class Kind, class Component, class R>
struct CompiledLanes : LaneFactory<Kind, R> {
  [[nodiscard]] std::unique_ptr<typename Kind::template Made<R>> make_in_lanes(
      const typename Kind::Setup& setup) const final {
    return std::make_unique<Component>(setup);
  }
};

template <template <class> class Component, class... Rs>
struct FactoryWithLanes final
    : FactoryOf<Component<float>>,
      CompiledLanes<typename FactoryOf<Component<float>>::Kind, Component<Rs>, Rs>... {
  explicit FactoryWithLanes(const Provenance& provenance) : FactoryOf<Component<float>>(provenance) {}
};

template <class Written>
[[gnu::cold]] void add_factory(const Provenance& provenance) {
  add_type(std::shared_ptr<const typename Written::Kind>(new Written(provenance)), provenance.built_in);
}

template <class Component>
void register_component(const Provenance& provenance) {
  add_factory<FactoryOf<Component>>(provenance);
}

template <template <class> class Component>
void register_component(const Provenance& provenance) {
  if constexpr (requires { requires Component<float>::runs_wide; }) {
    add_factory<FactoryWithLanes<Component, Pack, Wide>>(provenance);
  } else {
    add_factory<FactoryWithLanes<Component, Pack>>(provenance);
  }
}

}  // namespace
}  // namespace metahill::detail

/// Registers a learner or an environment: a class for one run, or a class template for lanes too.
#define METAHILL_REGISTER(Component)                   \
  [[maybe_unused]] const bool registered_##Component = \
      ::metahill::detail::when_loaded(::metahill::detail::register_component<Component>, __FILE__)
