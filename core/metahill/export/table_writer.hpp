#pragma once

#include <cstdint>
#include <cstdio>
#include <initializer_list>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace metahill {

enum class TableFormat { csv, json, latex };

/// Streams a table. Text stays text in each format, and NaN is an empty cell.
class TableWriter {
 public:
  using Item = std::variant<std::string_view, std::int64_t, double, float>;

  /// With no `out`, the table gathers in `unwritten`.
  TableWriter(std::FILE* out, TableFormat format) : out_(out), format_(format) {}

  void begin(const std::vector<std::string>& columns);
  /// The first cells of every row from now on. They are formatted once.
  void lead(std::initializer_list<Item> items);
  void row(std::span<const Item> rest);
  void row(std::initializer_list<Item> rest) { row(std::span(rest.begin(), rest.size())); }
  void end();
  [[nodiscard]] const std::string& unwritten() const { return buffer_; }

 private:
  void put(std::string& to, std::size_t column, const Item& item) const;
  void flush();

  std::FILE* out_;
  TableFormat format_;
  std::vector<std::string> before_;  ///< what stands before each column's value
  std::string lead_, buffer_;
  std::size_t lead_columns_ = 0;
  bool first_row_ = true;
};

}  // namespace metahill
