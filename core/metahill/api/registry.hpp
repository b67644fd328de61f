#pragma once

#include <map>
#include <memory>
#include <string>

#include "metahill/api/factory.hpp"

namespace metahill {

/// What a study means by a learner's name: one algorithm, or a family with a form for each kind of action.
struct LearnerType {
  AboutLearner about;  ///< of all forms together
  std::vector<std::shared_ptr<const LearnerFactory>> forms;
  bool built_in = false;
  bool hides_built_in = false;  ///< it took the name of one

  /// Null if no form gives that kind of action.
  [[nodiscard]] std::shared_ptr<const LearnerFactory> form_for(ActionKind kind) const;
};

struct EnvironmentType {
  AboutEnvironment about;  ///< with the parameters that the runner adds
  std::shared_ptr<const EnvironmentFactory> factory;
  bool built_in = false;
  bool hides_built_in = false;

  /// The factory's world, with its defaults filled in. Throws InputError if it contradicts itself.
  [[nodiscard]] World describe(const Parameters& parameters, Cache& cache) const;
};

[[nodiscard]] const std::map<std::string, LearnerType>& learner_types();
[[nodiscard]] const std::map<std::string, EnvironmentType>& environment_types();

/// These throw InputError, with the nearest name, for an unknown one.
[[nodiscard]] const LearnerType& learner_type(const std::string& name);
[[nodiscard]] const EnvironmentType& environment_type(const std::string& name);
/// False for an environment's name; it throws likewise for one that is neither.
[[nodiscard]] bool is_learner(const std::string& name);

/// These register it under `prefix` and its own name, where it hides any built-in. They throw InputError if
/// another has the name, unless both are forms of one family.
void add_type(std::shared_ptr<const LearnerFactory> factory, bool built_in = false,
              const std::string& prefix = "");
void add_type(std::shared_ptr<const EnvironmentFactory> factory, bool built_in = false,
              const std::string& prefix = "");

struct Factories {
  std::vector<std::shared_ptr<const LearnerFactory>> learners;
  std::vector<std::shared_ptr<const EnvironmentFactory>> environments;
};

/// Returns what registers itself while `load` opens the plug-in with that digest, rather than adding it.
[[nodiscard]] Factories intercept_factories(const std::string& plugin, const std::function<void()>& load);

namespace detail {

/// Where a compiled component comes from: the library, a plug-in, or else the program itself.
struct Provenance {
  std::string source;  ///< the file that registered it
  std::string plugin;  ///< the digest of the plug-in, if one brought it
  bool built_in = false;

  [[nodiscard]] std::string code() const;
};

/// Calls `add` now or, while a plug-in loads, just after: an exception cannot leave a library's initialiser.
bool when_loaded(void (*add)(const Provenance&), const char* source);

}  // namespace detail
}  // namespace metahill
