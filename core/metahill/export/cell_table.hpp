#pragma once

#include "metahill/export/table_sink.hpp"
#include "metahill/study/plan.hpp"

namespace metahill {

[[nodiscard]] inline TableSink::Item whole(std::int64_t number) { return number; }

/// A column for each parameter that a study sweeps in its learners, or in its environments.
class SweptColumns {
 public:
  explicit SweptColumns(const std::vector<Entry>& entries);

  /// The parameters' names, each with the suffix. One that is `taken` gets the prefix too.
  [[nodiscard]] Texts names(const Texts& taken = {}, const std::string& prefix = "",
                            const std::string& suffix = "") const;
  /// Missing where the entry does not sweep the parameter.
  void append_values(const Entry& entry, std::vector<TableSink::Item>& items) const;

 private:
  /// In a column of mixed values, each is text.
  enum class Kind { flag, whole, real, text };
  struct Column {
    std::string parameter;
    Kind kind;
  };

  [[nodiscard]] static Kind kind_of(const Value& value);

  std::vector<Column> columns_;
};

[[nodiscard]] Texts joined_names(Texts first, const Texts& second);

/// A table whose rows each belong to a cell. They start with its names, and end with its swept values.
class CellTable {
 public:
  /// Begins the table, with these columns in between.
  CellTable(const Plan& plan, TableSink& out, const Texts& columns);

  /// The rows from now on are this cell's, and go on with `more`.
  void select(const Cell& cell, std::initializer_list<TableSink::Item> more = {});

 private:
  const Plan& plan_;
  TableSink& out_;
  SweptColumns of_environments_, of_learners_;
};

}  // namespace metahill
