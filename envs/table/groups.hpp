#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "envs/table/table.hpp"

namespace metahill::table {

/// Sets of rows that are never parted by a split, as a learner that had seen one would know the others. Most
/// often each row is a group of its own. Groups are numbered in the order of their first rows.
struct Groups {
  std::vector<std::uint32_t> of_row;
  std::vector<int> classes;  ///< by which each group is stratified
  std::vector<std::string> notes;
};

/// Joins the rows that share an identifier and, if `copies`, those with the same features. Throws
/// ParameterError if that, unasked, makes one group of most of the table.
[[nodiscard]] Groups find_groups(const Table& table, bool copies);

/// Notes on the test rows that repeat a training row, or share its identifier. Throws ParameterError if they
/// are the training rows over again.
[[nodiscard]] std::vector<std::string> describe_overlap(const Table& training, const Table& test,
                                                        bool copies);

}  // namespace metahill::table
