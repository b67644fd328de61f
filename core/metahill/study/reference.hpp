#pragma once

#include <string>

#include "metahill/study/plan.hpp"

// What is generated from the declarations.
namespace metahill {

/// Every learner and environment, a line each.
[[nodiscard]] std::string list_text();
[[nodiscard]] std::string list_json();

/// One type's parameters and channels. Throws InputError, with the nearest name, for an unknown one.
[[nodiscard]] std::string describe_text(const std::string& name);

/// The study format, with every registered type, as JSON Schema.
[[nodiscard]] std::string schema_json();

/// docs/reference.md
[[nodiscard]] std::string reference_markdown();

/// The plan as YAML, with every default, preset and winner of tuning written out.
[[nodiscard]] std::string resolved_yaml(const Plan& plan);

}  // namespace metahill
