#include "metahill/study/shard.hpp"

#include <cmath>

#include <fmt/format.h>

#include "metahill/support/numbers.hpp"

namespace metahill {

Shard Shard::parse(const std::string& text) {
  constexpr double most = 10'000;
  const std::size_t slash = std::min(text.find('/'), text.size());
  const double index = parse_number(text.substr(0, slash)).value_or(0);
  const double count = parse_number(text.substr(std::min(slash + 1, text.size()))).value_or(0);
  if (index < 1 || index > count || count > most || index != std::floor(index) ||
      count != std::floor(count)) {
    throw InputError(
        fmt::format("--shard: '{}' will not do; give I/N, with I from 1 to N and N up to {}", text, most));
  }
  return {static_cast<int>(index), static_cast<int>(count)};
}

ShardSeeds::ShardSeeds(const Plan& plan, Shard shard) : plan_(plan), shard_(shard) {
  int plain = 0;
  for (const Cell& cell : plan.cells)
    turn_.push_back(!cell.applicable || cell.job.imported ? 0 : cell.tuning ? tuned_++ : plain++);
  constexpr std::int64_t widest_lanes = 16;
  constexpr std::int64_t enough_blocks = 64;  // for their sizes to even out
  const std::int64_t blocks = plain * ((plan.seeds + widest_lanes - 1) / widest_lanes);
  if (blocks >= enough_blocks * shard.count) block_ = widest_lanes;
}

std::vector<int> ShardSeeds::seeds(std::size_t cell) const {
  std::vector<int> mine;
  if (!plan_.cells[cell].applicable || plan_.cells[cell].job.imported) return mine;
  const int turn = turn_[cell];
  int place = shard_.index - 1;
  int places = shard_.count;
  int block = block_;
  if (plan_.cells[cell].tuning) {
    const int teams = std::min(tuned_, places);
    if (place % teams != turn % teams) return mine;
    places = (places - turn % teams + teams - 1) / teams;
    place /= teams;
    block = 1;
  }
  // The first seed goes to another shard from cell to cell, and not in step with a sweep's axes.
  const int first = turn + turn / places;
  for (int seed = 1; seed <= plan_.seeds; ++seed) {
    if (((seed - 1) / block + first) % places == place) mine.push_back(seed);
  }
  return mine;
}

}  // namespace metahill
