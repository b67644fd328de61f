#pragma once

#include <set>
#include <vector>

#include "envs/table/source.hpp"

namespace metahill::table {

/// What each of a file's columns is for.
struct Roles {
  Column label;
  std::vector<Column> features;
  std::vector<Column> identifiers;  ///< by their names, or as `groups` says
  /// The positions of the columns that are what the user or the file says, however they look.
  std::set<std::size_t> vouched_for;
};

// These go by the options and the first rows. Each also settles the source's decimal mark, and may add to its
// notes.

[[nodiscard]] Roles assign_roles(Source& source, const ReadOptions& options);

/// Finds the columns of `training` in a test file.
[[nodiscard]] Roles match_roles(Source& source, const Table& training);

}  // namespace metahill::table
