#include "envs/table/column_names.hpp"

#include <algorithm>

#include "envs/table/text.hpp"

namespace metahill::table {
namespace {

std::string loosely(std::string_view name) {
  std::string key = folded(name);
  std::ranges::replace_if(
      key, [](char mark) { return mark == '_' || mark == '.' || mark == '\n'; }, ' ');
  return key;
}

}  // namespace

ColumnNames::ColumnNames(const std::vector<Column>& columns) {
  for (const Column& column : columns) {
    exact_.emplace(column.name, names_.size());
    loose_.emplace(loosely(column.name), names_.size());
    names_.push_back(column.name);
  }
}

std::optional<std::size_t> ColumnNames::find(const std::string& name) const {
  if (const auto found = exact_.find(normalised(name)); found != exact_.end()) return found->second;
  const std::string key = loosely(name);
  return loose_.count(key) == 1 ? std::optional(loose_.find(key)->second) : std::nullopt;
}

}  // namespace metahill::table
