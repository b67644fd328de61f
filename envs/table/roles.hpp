#pragma once

#include <vector>

#include "envs/table/source.hpp"

namespace metahill::table {

/// A column of the file that is to be read.
struct Role {
  std::size_t position = 0;
  CellKind kind = CellKind::missing;  ///< `missing` while no cell has told
  bool kind_is_given = false;         ///< by the user or the file, rather than by the cells
  bool kept = false;                  ///< whether or not it looks like an identifier
};

struct Roles {
  Role label;
  std::vector<Role> features;
  Notation notation;
  std::vector<std::string> notes;
};

/// Settles the label, the features and the decimal mark from the options and the first rows.
[[nodiscard]] Roles assign_roles(Source& source, const LineReader& lines, const ReadOptions& options);

/// The decimal mark of a file whose columns all hold numbers.
[[nodiscard]] Notation notation_of_numbers(Source& source, const LineReader& lines,
                                           const ReadOptions& options);

/// Finds the columns of `training` in a test file.
[[nodiscard]] Roles match_roles(Source& source, const LineReader& lines, const ReadOptions& options,
                                const Table& training);

}  // namespace metahill::table
