#pragma once

#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <fast_float/fast_float.h>

#include "envs/table/table.hpp"

namespace metahill::table {

enum class CellKind { missing, number, text };

/// A number, and the sign of currency or percent that came with it. 12% is 0.12.
struct Amount {
  double value = 0;
  std::string_view unit;
};

/// How a file writes its numbers and its missing values.
struct Notation {
  char decimal = '.';
  bool grouped = false;  ///< whether the decimal mark is sure, so that the other mark can part thousands
  std::vector<std::string> missing = {"NA", "N/A", "#N/A", "<NA>", "?", "NaN", "NULL"};  ///< in any case

  /// Reads a bare number that is within the limit. Reading a large file is mostly this.
  [[nodiscard]] bool read_plain(std::string_view cell, float& value) const {
    if (cell.empty()) return false;
    // Signs come at random, so a branch on them would be mispredicted.
    const bool negative = cell.front() == '-';
    const char* const first = cell.data() + static_cast<int>(negative);
    const char* const last = cell.data() + cell.size();
    const fast_float::parse_options options(fast_float::chars_format::general, decimal);
    float magnitude = 0;
    const auto [end, error] = fast_float::from_chars_advanced(first, last, magnitude, options);
    value = std::copysign(magnitude, 0.5F - static_cast<float>(negative));
    return error == std::errc{} && end == last && *first != '-' && magnitude <= limits::magnitude;
  }

  /// Reads any number: "-1,250.5", "$3", "12 %", and also "inf" and "nan".
  [[nodiscard]] std::optional<Amount> read(std::string_view cell) const;

  [[nodiscard]] bool is_missing(std::string_view cell) const;

  /// What a cell holds, while the decimal mark is still unknown.
  [[nodiscard]] CellKind kind_with_either_mark(std::string_view cell) const;
};

/// Gathers what a file's numbers say about its decimal mark. 1,5 and 0.125 and $1,250 settle it; 1,250 does
/// not.
class DecimalEvidence {
 public:
  void add(std::string_view cell);

  [[nodiscard]] std::optional<char> mark() const;

  /// A number that holds `mark` and reads both ways, if there was one.
  [[nodiscard]] const std::string& doubtful(char mark) const {
    return mark == '.' ? doubtful_point_ : doubtful_comma_;
  }

 private:
  std::size_t points_ = 0;
  std::size_t commas_ = 0;
  std::string doubtful_point_;
  std::string doubtful_comma_;
};

}  // namespace metahill::table
