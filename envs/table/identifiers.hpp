#pragma once

#include <string_view>

#include "envs/table/table.hpp"

// A column that identifies the rows, or whose rows they are, lets a learner look the class up.
namespace metahill::table {

/// Whether a name leaves no doubt: "id", "sample_id", "PassengerId", "patient".
[[nodiscard]] bool names_identifier(std::string_view name);

struct Suspicion {
  std::string_view reason;  ///< empty if there is none
  bool certain = false;
  bool repeats = false;  ///< its values would group the rows
};

/// What a feature's values, and its name, say about its being an identifier.
[[nodiscard]] Suspicion suspect_identifier(const Table& table, std::size_t feature);

/// For Identifier::keys. It is never 0.
[[nodiscard]] std::uint64_t identifier_key(std::string_view value);

/// Whether some rows share a value, but not all.
[[nodiscard]] bool groups_rows(const Identifier& identifier);

}  // namespace metahill::table
