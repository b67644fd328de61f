#pragma once

#include "metahill/study/plan.hpp"

namespace metahill {

/// One of `count` processes that share a study and never talk to each other.
struct Shard {
  int index = 1, count = 1;

  /// From "I/N". Throws InputError.
  static Shard parse(const std::string& text);
};

/// Which of a plan's runs fall to a shard. Seeds are dealt round, so each shard gets a like share of every
/// cell. A tuned cell needs its winner first: it goes to one shard or, if there are shards to spare, to a
/// team whose members each repeat the tuning.
class ShardSeeds {
 public:
  ShardSeeds(const Plan& plan, Shard shard);

  /// The cell's reported seeds; with any, the shard also runs all of the cell's tuning. An imported
  /// cell has none to play.
  [[nodiscard]] std::vector<int> seeds(std::size_t cell) const;

 private:
  const Plan& plan_;
  Shard shard_;
  std::vector<int> turn_;  ///< each cell's number among the tuned ones, or among the others
  int tuned_ = 0;
  int block_ = 1;  ///< seeds that stay together, to fill the lanes
};

}  // namespace metahill
