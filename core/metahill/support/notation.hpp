#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Numbers as people and spreadsheets write them.
namespace metahill {

/// A number, and the sign of currency or percent that came with it. 12% is 0.12.
struct Amount {
  double value = 0;
  std::string_view unit;
};

/// Reads "-1,250.5", "$3", "12 %", and also "inf" and "nan". Thousands may be parted only if `grouped`.
[[nodiscard]] std::optional<Amount> read_amount(std::string_view cell, char decimal, bool grouped = true);

/// With either decimal mark.
[[nodiscard]] bool is_amount(std::string_view cell);

/// How one file writes its numbers and its missing values.
struct Notation {
  char decimal = '.';
  bool grouped = false;  ///< whether the decimal mark is sure, so that the other mark can part thousands
  std::vector<std::string> missing = {"NA", "N/A", "#N/A", "<NA>", "?", "NaN", "NULL"};  ///< in any case

  [[nodiscard]] std::optional<Amount> read(std::string_view cell) const {
    return read_amount(cell, decimal, grouped);
  }
  /// Whether it is empty or in `missing`, letter for letter.
  [[nodiscard]] bool is_spelt_missing(std::string_view cell) const;
  /// A number in `missing` also matches by its value, as -999 does -999.0.
  [[nodiscard]] bool is_missing(std::string_view cell) const;
};

}  // namespace metahill
