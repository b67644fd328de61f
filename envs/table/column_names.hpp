#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "envs/table/table.hpp"

namespace metahill::table {

/// Looks columns up by name: exactly, or else whatever the case and the marks between words.
class ColumnNames {
 public:
  explicit ColumnNames(const std::vector<Column>& columns);

  [[nodiscard]] std::optional<std::size_t> find(const std::string& name) const;
  [[nodiscard]] const std::vector<std::string>& all() const { return names_; }

 private:
  std::vector<std::string> names_;
  std::map<std::string, std::size_t> exact_;
  std::multimap<std::string, std::size_t> loose_;
};

}  // namespace metahill::table
