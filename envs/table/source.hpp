#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "envs/table/notation.hpp"
#include "envs/table/table.hpp"
#include "metahill/support/line_reader.hpp"
#include "metahill/support/record_reader.hpp"

namespace metahill::table {

using Cells = RecordReader::Cells;

/// What a file says of one of its columns.
struct Declaration {
  std::string name;
  CellKind kind = CellKind::missing;    ///< `missing` leaves it to the cells
  std::vector<std::string> categories;  ///< if given, the only values allowed
};

/// A file of one format, as rows of cells.
class Source {
 public:
  virtual ~Source() = default;

  /// The next row, with a cell for each column, or no cells at the end. Valid until the next call.
  virtual Cells next() = 0;

  /// Goes back to the first row.
  virtual void restart() = 0;

  std::string format;
  std::vector<Declaration> columns;
  bool has_names = true;
  std::optional<std::size_t> label;  ///< if the format tells
  Notation notation;
  std::string doubtful_marks;  ///< those of '.' and ',' that need evidence to count as the decimal mark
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
