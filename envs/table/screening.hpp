#pragma once

#include <set>

#include "envs/table/table.hpp"
#include "metahill/support/line_reader.hpp"

// What is checked once all the rows are in. `file` is refused if they will not do.
namespace metahill::table {

/// The label must hold classes. If it is `vouched_for`, they may look like measurements.
void screen_label(Table& table, bool vouched_for, const LineReader& file);

/// Leaves out the features that are empty or identify the rows, and puts those of text last. The columns at
/// the positions `vouched_for` are not taken for identifiers.
void screen_features(Table& table, const std::set<std::size_t>& vouched_for, const LineReader& file);

/// Many texts with digits may be dates or amounts in a form that is not read, unless `declared` as text.
void note_digits_in_text(Table& table, const std::vector<Column>& declared);

/// Years of two digits must not leave their century in doubt. A test file's are taken with those of
/// `training`.
void screen_centuries(Table& table, const Table* training, const LineReader& file);

/// Some of the classes must be those of `training`.
void screen_test_classes(Table& test, const Table& training, const LineReader& file);

}  // namespace metahill::table
