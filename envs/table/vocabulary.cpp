#include "envs/table/vocabulary.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "metahill/support/numbers.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {

int Vocabulary::add(std::string_view cell, std::size_t line) {
  std::string name = normalised(cell);
  std::string identity = spellings_ == Spellings::merge ? folded(name) : name;
  std::string with_point = name;
  std::ranges::replace(with_point, decimal_, '.');
  constexpr double exact_below = 1e15;
  if (const auto number = parse_number(with_point);
      number && spellings_ != Spellings::distinct && std::abs(*number) < exact_below) {
    identity = fmt::format("{}", *number + 0.0);
    if (with_point.find_first_of(".eE") != std::string::npos) name = identity;
  }

  const auto [entry, is_new] = by_identity_.emplace(identity, names_.size());
  if (is_new) {
    names_.push_back(name);
    if (spellings_ == Spellings::refuse && !twins_) {
      const auto [twin, alone] = by_folded_.emplace(folded(name), entry->second);
      if (!alone) twins_ = {names_[twin->second], name, line};
    }
  }
  by_spelling_.emplace(cell, entry->second);
  return entry->second;
}

std::vector<int> sort_categories(std::vector<std::string>& names) {
  std::vector<std::tuple<double, std::string, std::size_t>> keys;
  keys.reserve(names.size());
  for (const std::string& name : names) {
    keys.emplace_back(parse_number(name).value_or(HUGE_VAL), name, keys.size());
  }
  std::ranges::sort(keys);
  std::vector<int> moved_to(names.size());
  for (std::size_t index = 0; index < keys.size(); ++index) {
    const auto& [number, name, before] = keys[index];
    names[index] = name;
    moved_to[before] = static_cast<int>(index);
  }
  return moved_to;
}

}  // namespace metahill::table
