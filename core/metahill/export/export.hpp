#pragma once

#include "metahill/export/table_sink.hpp"
#include "metahill/results/results.hpp"

namespace metahill {

[[nodiscard]] Texts table_names();

/// Writes one tidy table, in the study's order. `every_episode` gives curves a point for each episode, in
/// place of the report's points. Throws InputError for an unknown name.
void export_table(const Results& results, const std::string& name, TableSink& out,
                  bool every_episode = false);

/// Names a field's value: its goal, row and column. Where a label is lacking, numbers from 1 stand in.
[[nodiscard]] std::array<std::string, 3> labels_at(const FieldLayout& field, std::size_t index);

}  // namespace metahill
