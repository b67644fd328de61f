#include "envs/table/split.hpp"

#include <algorithm>
#include <numeric>

namespace metahill::table {
namespace {

/// `held(i)` says whether the i-th of a class's rows, in random order, is for the test.
template <class Held>
Split split_by_class(std::span<const int> classes, Random& random, Held held) {
  std::vector<std::vector<std::uint32_t>> members(std::ranges::max(classes) + 1);
  for (std::uint32_t row = 0; row < classes.size(); ++row) members[classes[row]].push_back(row);
  // In the order of their first rows, so that renaming a class changes no split.
  std::erase_if(members, [](const auto& rows) { return rows.size() < 2; });
  std::ranges::sort(members);
  std::vector<bool> tested(classes.size());
  for (std::vector<std::uint32_t>& rows : members) {
    random.shuffle(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) tested[rows[i]] = held(i);
  }
  Split split;
  for (std::uint32_t row = 0; row < classes.size(); ++row)
    (tested[row] ? split.test : split.training).push_back(row);
  return split;
}

}  // namespace

Split hold_out(std::span<const int> classes, double share, Random& random) {
  if (share == 0) {
    Split all{std::vector<std::uint32_t>(classes.size())};
    std::iota(all.training.begin(), all.training.end(), 0);
    return all;
  }
  double owed = 0.5;  // carried from class to class, so that the total is right
  return split_by_class(classes, random, [&](std::size_t i) {
    owed += share;
    const bool held = owed >= 1 && i > 0;
    owed -= held ? 1 : 0;
    return held;
  });
}

Split hold_out_fold(std::span<const int> classes, std::size_t folds, std::size_t fold, Random& random) {
  std::size_t dealt = 0;
  return split_by_class(classes, random, [&](std::size_t /*i*/) { return dealt++ % folds == fold; });
}

}  // namespace metahill::table
