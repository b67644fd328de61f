#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "envs/table/table.hpp"
#include "metahill/support/notation.hpp"
#include "metahill/support/record_reader.hpp"

namespace metahill::table {

/// Of a file whose format leaves zeros out.
struct Sparse {
  std::size_t rows = 0, values = 0;      ///< that the file gives
  std::vector<std::uint32_t> mentioned;  ///< the columns that the last row gave, in order
};

/// A file of one format, as rows of cells.
class Source {
 public:
  explicit Source(LineReader& file) : lines(file) {}
  virtual ~Source() = default;

  /// The next row, with a cell for each column, or no cells at the end. Valid until the next call.
  virtual Cells next() = 0;

  /// Goes back to the first row.
  virtual void restart() = 0;

  /// Finds the decimal mark from these columns, if the format leaves it open.
  virtual void settle_decimal_mark(const std::vector<Column>& /*columns*/) {}

  /// On the rows that were left out since the first.
  [[nodiscard]] virtual std::vector<std::string> notes_on_rows() const { return {}; }

  LineReader& lines;
  std::string format;
  /// What the file, or `categorical`, says of them. If one has categories, they are the only values allowed.
  std::vector<Column> columns;
  bool has_names = true;
  std::optional<std::size_t> label;  ///< if the format tells
  Notation notation;
  std::optional<Sparse> sparse;
  std::vector<std::string> notes;
};

[[nodiscard]] std::unique_ptr<Source> open_delimited(LineReader& lines, const ReadOptions& options);
[[nodiscard]] std::unique_ptr<Source> open_arff(LineReader& lines, const ReadOptions& options);

/// A test file also gets the columns of `training` that it never mentions.
[[nodiscard]] std::unique_ptr<Source> open_libsvm(LineReader& lines, const ReadOptions& options,
                                                  const Table* training);

/// Whether a line opens a file of that format.
[[nodiscard]] bool opens_arff(std::string_view line);
[[nodiscard]] bool opens_libsvm(std::string_view line);

}  // namespace metahill::table
