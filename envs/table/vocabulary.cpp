#include "envs/table/vocabulary.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "metahill/support/numbers.hpp"
#include "metahill/support/text.hpp"

namespace metahill::table {

namespace {

/// Whether `text` is one of the forms that programs give a number: 1, +1, 1.0 or 1.00e+00. Others, such as
/// 01, 1.10 and 1E2, may be codes.
bool is_usual_form(std::string_view text, double number) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::string shortest = fmt::to_string(number);
  return text == shortest || text == shortest + ".0" || text.find("e+") != std::string_view::npos ||
         text.find("e-") != std::string_view::npos;
}

}  // namespace

int Vocabulary::add(std::string_view cell, std::size_t line) {
  std::string name = normalised(cell);
  std::string likeness = spellings_ == Spellings::distinct ? name : folded(name);
  std::string with_point = name;
  std::ranges::replace(with_point, decimal_, '.');
  constexpr double exact_below = 1e15;
  bool merges = spellings_ == Spellings::merge;
  if (const auto number = parse_number(with_point);
      number && spellings_ != Spellings::distinct && std::abs(*number) < exact_below) {
    likeness = fmt::to_string(*number + 0.0);
    if (is_usual_form(with_point, *number)) {
      merges = true;
      if (with_point.find_first_of(".e") != std::string::npos) name = likeness;
    }
  }

  const auto [entry, is_new] = by_identity_.emplace(merges ? likeness : name, names_.size());
  if (is_new) {
    names_.push_back(name);
    if (spellings_ == Spellings::refuse && !twins_) {
      const auto [twin, alone] = by_likeness_.emplace(likeness, entry->second);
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
