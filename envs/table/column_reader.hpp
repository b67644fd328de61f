#pragma once

#include <span>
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
  float read(std::string_view cell);

  /// Each reader's cell of a row, in the readers' order.
  static void read_row(std::span<ColumnReader> readers, Cells cells, float* values);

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

}  // namespace metahill::table
