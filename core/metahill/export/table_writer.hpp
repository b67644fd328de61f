#pragma once

#include <cstdio>

#include "metahill/export/table_sink.hpp"

namespace metahill {

enum class TableFormat { csv, json, latex };

/// Streams a table as text. Users' text stays text in each format.
class TableWriter final : public TableSink {
 public:
  /// With no `out`, the table gathers in `unwritten`.
  TableWriter(std::FILE* out, TableFormat format) : out_(out), format_(format) {}

  void begin(const std::vector<std::string>& columns) override;
  void repeat(std::span<const Item> first, std::span<const Item> last) override;
  void row(std::span<const Item> items) override;
  using TableSink::row;
  void end() override;
  [[nodiscard]] const std::string& unwritten() const { return buffer_; }

 private:
  void put(std::string& to, std::size_t column, std::span<const Item> items) const;
  void flush();

  std::FILE* out_;
  TableFormat format_;
  std::vector<std::string> before_;  ///< what stands before each column's value
  std::string first_, last_;         ///< the columns that repeat, formatted once
  std::size_t first_columns_ = 0;
  std::string buffer_;
  bool first_row_ = true;
};

}  // namespace metahill
