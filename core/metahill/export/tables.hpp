#pragma once

#include "metahill/export/table_sink.hpp"
#include "metahill/results/results.hpp"

// Each begins its table and writes the rows; docs/exports.md lists the columns.
namespace metahill::tables {

// What the runs recorded.
void runs(const Results& results, TableSink& out);
void failures(const Results& results, TableSink& out);
void episodes(const Results& results, TableSink& out);
void evaluations(const Results& results, TableSink& out);
void predictions(const Results& results, TableSink& out);
void weights(const Results& results, TableSink& out);

// Statistics over the runs.
void summary(const Results& results, TableSink& out);
void curves(const Results& results, TableSink& out);
void curves_by_episode(const Results& results, TableSink& out);
void survival(const Results& results, TableSink& out);
void comparisons(const Results& results, TableSink& out);
void overall(const Results& results, TableSink& out);
void tuning(const Results& results, TableSink& out);
void claims(const Results& results, TableSink& out);

}  // namespace metahill::tables
