#include "envs/table/split.hpp"

#include <algorithm>

namespace metahill::table {
namespace {

/// `held(i)` says whether the i-th of a class's items, in random order, is for the test.
template <class Held>
Split split_by_class(std::span<const std::uint32_t> among, std::span<const int> classes, Random& random,
                     Held held) {
  std::vector<std::vector<std::uint32_t>> members(std::ranges::max(classes) + 1);
  for (const std::uint32_t item : among) members[classes[item]].push_back(item);
  // In the order of their first items, so that renaming a class changes no split.
  std::erase_if(members, [](const auto& items) { return items.size() < 2; });
  std::ranges::sort(members);
  std::vector<bool> tested(classes.size());
  for (std::vector<std::uint32_t>& items : members) {
    random.shuffle(items);
    for (std::size_t i = 0; i < items.size(); ++i) tested[items[i]] = held(i);
  }
  Split split;
  for (const std::uint32_t item : among) (tested[item] ? split.test : split.training).push_back(item);
  return split;
}

}  // namespace

Split hold_out(std::span<const std::uint32_t> among, std::span<const int> classes, double share,
               Random& random) {
  if (share == 0) return {{among.begin(), among.end()}};
  double owed = 0.5;  // carried from class to class, so that the total is right
  return split_by_class(among, classes, random, [&](std::size_t i) {
    owed += share;
    const bool held = owed >= 1 && i > 0;
    owed -= held ? 1 : 0;
    return held;
  });
}

Split hold_out_fold(std::span<const std::uint32_t> among, std::span<const int> classes, std::size_t folds,
                    std::size_t fold, Random& random) {
  std::size_t handed = 0;
  return split_by_class(among, classes, random, [&](std::size_t /*i*/) { return handed++ % folds == fold; });
}

}  // namespace metahill::table
