#pragma once

#include <string>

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

}  // namespace metahill
