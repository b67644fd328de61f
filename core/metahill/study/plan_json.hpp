#pragma once

#include <string>

#include "metahill/study/plan.hpp"

// The form in which a results file keeps a plan. A change here is a new format version.
namespace metahill {

[[nodiscard]] std::string to_json_text(const Plan& plan);
[[nodiscard]] std::string to_json_text(const Job& job);

/// Throws if the text is not what `to_json_text` writes.
[[nodiscard]] Plan plan_from_json(const std::string& text);

}  // namespace metahill
