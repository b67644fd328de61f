#pragma once

#include <nlohmann/json.hpp>

#include "metahill/api/parameters.hpp"

namespace metahill {

using Json = nlohmann::ordered_json;

/// As a study would write it: a whole number has no point.
[[nodiscard]] Json plain_json(const Value& value);

/// Text that is not UTF-8, such as a path, gets replacement characters.
[[nodiscard]] std::string dumped(const Json& json, int indent = -1);

}  // namespace metahill
