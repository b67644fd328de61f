#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace metahill {

/// Receives a table row by row, with each value in its own type. All values of a column have the same type,
/// but for those that are missing. Text lasts only as long as the call.
class TableSink {
 public:
  /// A value is missing if it is std::monostate or NaN.
  using Item = std::variant<std::monostate, std::string_view, std::int64_t, double, float, bool>;

  virtual ~TableSink() = default;

  virtual void begin(const std::vector<std::string>& columns) = 0;
  /// The values of the first and of the last columns in every row from now on.
  virtual void repeat(std::span<const Item> first, std::span<const Item> last) = 0;
  /// The values between those that repeat.
  virtual void row(std::span<const Item> items) = 0;
  virtual void end() = 0;

  void row(std::initializer_list<Item> items) { row(std::span(items.begin(), items.size())); }
};

}  // namespace metahill
