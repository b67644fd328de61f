#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "envs/table/table.hpp"

namespace metahill::table {

/// Numbers the categories of a column as they come. Texts that look the same are one category, and so are
/// 1, +1 and 1.0, but not 01 or 1.00.
class Vocabulary {
 public:
  explicit Vocabulary(Spellings spellings = Spellings::refuse, char decimal = '.')
      : spellings_(spellings), decimal_(decimal) {}

  /// The index of a cell that has been added in just this spelling.
  [[nodiscard]] std::optional<int> find(std::string_view cell) const {
    const auto found = by_spelling_.find(cell);
    return found == by_spelling_.end() ? std::nullopt : std::optional(found->second);
  }

  int add(std::string_view cell, std::size_t line);

  [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

  /// Two categories that are likely one, spelt in two ways.
  struct Twins {
    std::string first;
    std::string second;
    std::size_t line = 0;
  };
  [[nodiscard]] const std::optional<Twins>& twins() const { return twins_; }

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };
  using Index = std::unordered_map<std::string, int, Hash, std::equal_to<>>;

  Spellings spellings_;
  char decimal_;
  std::vector<std::string> names_;
  Index by_spelling_;
  Index by_identity_;
  Index by_likeness_;
  std::optional<Twins> twins_;
};

/// Sorts names, numbers by value and first, and returns the new index of each old one.
[[nodiscard]] std::vector<int> sort_categories(std::vector<std::string>& names);

}  // namespace metahill::table
