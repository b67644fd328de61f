#pragma once

#include <string_view>

#include "envs/table/table.hpp"

// In a file sorted by class, a column that identifies the rows gives the answer away.
namespace metahill::table {

/// Whether a name leaves no doubt: "id", "sample_id", "PassengerId".
[[nodiscard]] bool names_identifier(std::string_view name);

struct Suspicion {
  std::string_view reason;  ///< empty if there is none
  bool certain = false;
};

/// What a feature's values, and its name, say about its being an identifier.
[[nodiscard]] Suspicion suspect_identifier(const Table& table, std::size_t feature);

}  // namespace metahill::table
