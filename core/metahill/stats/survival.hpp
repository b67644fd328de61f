#pragma once

#include <cstdint>
#include <map>
#include <vector>

namespace metahill {

/// Kaplan and Meier's estimate of the share of episodes that still go on after so many steps. A time-out is
/// censored: it tells only that the episode would have taken longer.
class Survival {
 public:
  struct Step {
    std::uint32_t time;
    double share;
  };

  void add(std::uint32_t time, bool censored) {
    Count& count = time < near_.size() ? near_[time] : far_[time];
    ++(censored ? count.censored : count.ended);
    ++total_;
  }

  /// A step for each time at which something ended or was censored.
  [[nodiscard]] std::vector<Step> curve() const;

 private:
  struct Count {
    std::int64_t ended = 0, censored = 0;
  };

  std::vector<Count> near_ = std::vector<Count>(4096);
  std::map<std::uint32_t, Count> far_;
  std::int64_t total_ = 0;
};

}  // namespace metahill
