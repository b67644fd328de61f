#include "metahill/export/cell_table.hpp"

#include <cmath>

namespace metahill {

SweptColumns::Kind SweptColumns::kind_of(const Value& value) {
  if (std::holds_alternative<bool>(value)) return Kind::flag;
  const double* number = std::get_if<double>(&value);
  if (number == nullptr) return Kind::text;
  return *number == std::floor(*number) && std::abs(*number) < 1e18 ? Kind::whole : Kind::real;
}

SweptColumns::SweptColumns(const std::vector<Entry>& entries) {
  for (const Entry& entry : entries) {
    for (const Setting& setting : entry.swept) {
      const Kind kind = kind_of(setting.value);
      const auto known = std::ranges::find(columns_, setting.parameter, &Column::parameter);
      if (known == columns_.end()) {
        columns_.push_back({setting.parameter, kind});
      } else if (known->kind != kind) {
        known->kind =
            known->kind == Kind::flag || kind == Kind::flag ? Kind::text : std::max(known->kind, kind);
      }
    }
  }
}

Texts SweptColumns::names(const Texts& taken, const std::string& prefix, const std::string& suffix) const {
  Texts names;
  for (const Column& column : columns_) {
    const std::string name = column.parameter + suffix;
    names.push_back(std::ranges::count(taken, name) > 0 ? prefix + name : name);
  }
  return names;
}

void SweptColumns::append_values(const Entry& entry, std::vector<TableSink::Item>& items) const {
  for (const auto& [parameter, kind] : columns_) {
    const auto setting = std::ranges::find(entry.swept, parameter, &Setting::parameter);
    TableSink::Item& item = items.emplace_back();
    if (setting == entry.swept.end()) continue;
    switch (kind) {
      case Kind::flag:
        item = std::get<bool>(setting->value);
        break;
      case Kind::whole:
        item = static_cast<std::int64_t>(std::get<double>(setting->value));
        break;
      case Kind::real:
        item = std::get<double>(setting->value);
        break;
      case Kind::text:
        item = setting->label;
    }
  }
}

Texts joined_names(Texts first, const Texts& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

CellTable::CellTable(const Plan& plan, TableSink& out, const Texts& columns)
    : plan_(plan), out_(out), of_environments_(plan.environments), of_learners_(plan.learners) {
  const Texts own = joined_names({"environment", "learner"}, columns);
  const Texts swept =
      joined_names(of_environments_.names(joined_names(own, of_learners_.names()), "environment_"),
                   of_learners_.names(joined_names(own, of_environments_.names()), "learner_"));
  out.begin(joined_names(own, swept));
}

void CellTable::select(const Cell& cell, std::initializer_list<TableSink::Item> more) {
  const Entry& environment = plan_.environments[cell.environment];
  const Entry& learner = plan_.learners[cell.learner];
  std::vector<TableSink::Item> first{environment.name, learner.name};
  first.insert(first.end(), more);
  std::vector<TableSink::Item> last;
  of_environments_.append_values(environment, last);
  of_learners_.append_values(learner, last);
  out_.repeat(first, last);
}

}  // namespace metahill
