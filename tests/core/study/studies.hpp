#pragma once

#include "metahill/study/load.hpp"

namespace metahill::testing {

/// The loader's message, or "accepted".
inline std::string complaint(const std::string& study, const Texts& overrides = {}) try {
  std::ignore = parse_study(study, "s.yaml", overrides);
  return "accepted";
} catch (const InputError& error) {
  return error.what();
}

inline std::string with_learner(const std::string& learner) {
  return "environments: [trunk]\nlearners:\n  - " + learner + "\n";
}

inline Texts names_in(const std::vector<Entry>& entries) {
  Texts names;
  for (const Entry& entry : entries) names.push_back(entry.name);
  return names;
}

}  // namespace metahill::testing
