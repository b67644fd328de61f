#pragma once

#include <string_view>

#include "envs/table/source.hpp"
#include "envs/table/vocabulary.hpp"

namespace metahill::table {

/// Turns one column's cells into floats: a number, a category's index, or NaN for a missing value.
class ColumnReader {
 public:
  /// Categories that `column` already has keep their indices.
  ColumnReader(Column column, const Source& source, const ReadOptions& options);

  /// Refuses the source's current line if the cell is not of the column's type.
  float read(std::string_view cell) {
    float value = 0;
    return plain_ && source_.notation.read_plain(cell, value) ? value : read_any(cell);
  }

  /// Whether it holds numbers just as they are written.
  [[nodiscard]] bool is_plain() const { return plain_; }
  [[nodiscard]] std::size_t position() const { return column_.position; }

  /// The column as it has turned out.
  [[nodiscard]] Column column() const;

  /// Refuses a category that is spelt in two ways.
  void check_spellings() const;

 private:
  float read_any(std::string_view cell);
  float read_category(std::string_view cell);
  [[nodiscard]] double read_number(const std::string& text) const;
  [[noreturn]] void refuse_stray(const std::string& text) const;

  bool plain_ = false;
  const Source& source_;
  const ReadOptions& options_;
  Column column_;
  Vocabulary vocabulary_;
};

/// As `infer_type`, but what is ambiguous refuses the file.
[[nodiscard]] ColumnType type_from_cells(const Column& column, std::span<const std::string> cells,
                                         const Source& source, const ReadOptions& options);

}  // namespace metahill::table
