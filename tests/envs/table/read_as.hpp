#pragma once

#include <cmath>
#include <functional>
#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "envs/table/table.hpp"
#include "metahill/support/errors.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::ThrowsMessage;

inline table::Table table_of(const std::string& content, const table::ReadOptions& options = {}) {
  return table::read_table(Sandbox().write("t", content), options);
}

/// Each row's values and class, as in "1.5 red x|", or the refusal.
inline std::string read_as(const std::string& content, const table::ReadOptions& options = {}) try {
  const table::Table read = table_of(content, options);
  std::string text;
  for (std::size_t row = 0; row < read.rows(); ++row) {
    read.values.for_each_held(row, [&](std::size_t feature, float value) {
      const table::Column& column = read.features[feature];
      text += std::isnan(value)         ? "nan"
              : column.is_text()        ? column.categories[static_cast<std::size_t>(value)]
              : column.type.origin == 0 ? fmt::to_string(value)
                                        : fmt::to_string(column.type.origin + value);
      text += ' ';
    });
    text += read.label.categories[read.classes[row]] + '|';
  }
  return text;
} catch (const InputError& error) {
  return error.what();
}

/// A file's text: the header, and a line for each row from 0.
inline std::string text_of(const std::string& header, int rows, const std::function<std::string(int)>& line) {
  std::string text = header + '\n';
  for (int row = 0; row < rows; ++row) text += line(row) + '\n';
  return text;
}

inline std::string notes_of(const table::Table& read) { return fmt::to_string(fmt::join(read.notes, "; ")); }

}  // namespace metahill::testing
