#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "envs/table/matrix.hpp"

namespace metahill::table {

namespace limits {
inline constexpr std::size_t columns = 100'000;
inline constexpr std::size_t cells = 500'000'000;
inline constexpr std::size_t categories = 1000;  ///< of one text column, or classes
inline constexpr float magnitude = 1e30F;
}  // namespace limits

/// What to do with values that differ only in case, character width, a final full stop or how a number is
/// written.
enum class Spellings { refuse, merge, distinct };

/// Of the parts of a date such as 01/02/03.
enum class DateOrder { any, day_first, month_first, year_first };

/// How to read a file. A column is given by its name or its number from 1. What is left unset is worked
/// out from the file, which is refused if it can be read in two ways.
struct ReadOptions {
  std::string label;
  std::vector<std::string> ignore;
  std::vector<std::string> keep;         ///< features, though they look like identifiers
  std::vector<std::string> categorical;  ///< categories, though they look like numbers
  std::vector<std::string> missing;      ///< the words for a missing value, in place of the usual ones
  std::optional<bool> header;
  std::optional<char> separator;  ///< a space stands for any run of spaces and tabs
  std::optional<char> decimal;
  int skip = 0;  ///< lines above the table
  std::string encoding = "UTF-8";
  Spellings spellings = Spellings::refuse;
  DateOrder dates = DateOrder::any;
  std::string groups;  ///< the column that says which rows belong together, or "none"
};

/// What a column holds, and how it is written.
struct ColumnType {
  enum class Kind { unknown, number, date, text };

  Kind kind = Kind::unknown;
  std::string unit;     ///< of numbers: a sign of currency or percent
  std::string pattern;  ///< of dates
  /// Values are held as their distance from this, as a float cannot tell 1700000001 from 1700000002.
  double origin = 0;
};

struct Column {
  std::string name;
  std::size_t position = 0;  ///< in the file, from 0
  ColumnType type;
  std::vector<std::string> categories;  ///< of text, in order

  [[nodiscard]] bool is_text() const { return type.kind == ColumnType::Kind::text; }
};

/// A column that says which rows belong together, such as those of one patient.
struct Identifier {
  std::string name;
  std::vector<std::uint64_t> keys;  ///< a hash of each row's value, or 0 if it has none
  bool is_given = false;            ///< by `groups`
};

/// Labelled rows, neither scaled nor filled in.
struct Table {
  std::string format;
  bool has_names = false;
  bool has_missing = false;        ///< values
  std::size_t width = 0;           ///< columns in the file
  std::vector<Column> features;    ///< those of numbers come first
  Column label;                    ///< its categories are the classes
  Matrix values;                   ///< a number or a category's index for each feature; NaN where missing
  std::vector<int> classes;        ///< of each row
  std::vector<std::string> notes;  ///< all that was left out or taken for granted
  std::vector<Identifier> identifiers;  ///< those that repeat, or the one that `groups` names
  std::vector<std::uint32_t> gaps;      ///< for each row of the file that has no class, the next of ours

  /// As the file's reader would count: from 1, without the header, and with the rows that have no class.
  [[nodiscard]] std::uint32_t number_in_file(std::uint32_t row) const;
  [[nodiscard]] std::size_t rows() const { return classes.size(); }
  [[nodiscard]] std::size_t rows_with_missing() const;
  [[nodiscard]] std::vector<std::size_t> class_counts() const;
};

/// Reads delimited text, ARFF or LIBSVM, told apart by content. Throws InputError.
[[nodiscard]] Table read_table(const std::filesystem::path& file, const ReadOptions& options);

/// Of all the file's columns, whatever their roles. Throws InputError.
[[nodiscard]] std::vector<std::string> column_names(const std::filesystem::path& file,
                                                    const ReadOptions& options);

/// Reads held-out rows into the columns of `training`. Categories and classes keep their indices, and those
/// that `training` lacks follow them.
[[nodiscard]] Table read_test_table(const std::filesystem::path& file, const ReadOptions& options,
                                    const Table& training);

/// Rows of numbers with no label, one after another.
struct Numbers {
  std::vector<std::string> names;
  std::vector<float> values;
};

/// Reads delimited text in which every cell must be a number. Throws InputError.
[[nodiscard]] Numbers read_numbers(const std::filesystem::path& file, const ReadOptions& options);

}  // namespace metahill::table
