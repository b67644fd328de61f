#pragma once

#include <algorithm>

#include "metahill/api/parameters.hpp"

namespace metahill {

/// Sets presets from a table, which has a column for each named parameter and a row for each kind of world.
inline std::vector<Parameter> with_presets(std::vector<Parameter> parameters, const Texts& names,
                                           const std::map<std::string, Reals>& table) {
  for (std::size_t column = 0; column < names.size(); ++column) {
    Parameter& parameter = *std::ranges::find(parameters, names[column], &Parameter::name);
    for (const auto& [kind, row] : table) {
      if (Value(row.at(column)) != parameter.fallback) parameter.presets[kind] = row.at(column);
    }
  }
  return parameters;
}

/// The worlds on which this family's presets were chosen.
inline Texts worlds_with_presets() {
  return {"acrobot",      "bandit",   "cart-pole", "grid", "landmark",
          "mountain-car", "pendulum", "pincer",    "trunk"};
}

}  // namespace metahill
