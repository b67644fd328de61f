#include "metahill/export/export.hpp"

#include <fmt/format.h>

#include "metahill/export/tables.hpp"

namespace metahill {
namespace {

struct NamedTable {
  const char* name;
  void (*write)(const Results&, TableSink&);
};

constexpr auto all_tables = std::to_array<NamedTable>({{"summary", tables::summary},
                                                       {"runs", tables::runs},
                                                       {"episodes", tables::episodes},
                                                       {"evaluations", tables::evaluations},
                                                       {"predictions", tables::predictions},
                                                       {"curves", tables::curves},
                                                       {"comparisons", tables::comparisons},
                                                       {"tuning", tables::tuning},
                                                       {"weights", tables::weights},
                                                       {"survival", tables::survival},
                                                       {"overall", tables::overall},
                                                       {"claims", tables::claims},
                                                       {"failures", tables::failures}});

}  // namespace

Texts table_names() {
  Texts names;
  for (const NamedTable& table : all_tables) names.emplace_back(table.name);
  return names;
}

void export_table(const Results& results, const std::string& name, TableSink& out, bool every_episode) {
  for (const NamedTable& table : all_tables) {
    if (table.name != name) continue;
    (every_episode && name == "curves" ? tables::curves_by_episode : table.write)(results, out);
    return out.end();
  }
  throw InputError(fmt::format("there is no table '{}'; {}", name, suggest(name, table_names())));
}

std::array<std::string, 3> labels_at(const FieldLayout& field, std::size_t index) {
  const auto at_least_one = [](std::size_t count) { return std::max<std::size_t>(count, 1); };
  const std::size_t per_goal = at_least_one(field.size / at_least_one(field.goals.size()));
  const std::size_t columns =
      field.columns.empty() ? at_least_one(per_goal / at_least_one(field.rows.size())) : field.columns.size();
  const auto label = [](const Texts& names, std::size_t at, std::size_t count) {
    return at < names.size() ? names[at] : count > 1 ? std::to_string(at + 1) : "";
  };
  return {label(field.goals, index / per_goal, 1),
          label(field.rows, index % per_goal / columns, per_goal / columns),
          label(field.columns, index % columns, columns)};
}

}  // namespace metahill
