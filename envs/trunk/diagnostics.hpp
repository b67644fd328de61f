#pragma once

#include <vector>

#include "metahill/api/carry.hpp"
#include "metahill/api/metrics.hpp"
#include "metahill/simd/kernels.hpp"

namespace metahill {

/// Counts what Ackley describes: routine and very long searches for known goals, and oscillation.
template <class R>
class ArmDiagnostics {
 public:
  ArmDiagnostics(int long_search, std::size_t goals, std::size_t joints)
      : long_search_(long_search), goals_(goals), before_(joints) {}

  [[nodiscard]] bool wanted() const { return long_search_ > 0; }

  void begin_run(Mask<R> starting) {
    for_each_lane(starting, [&](int lane) { lanes_[lane] = {.successes = std::vector<int>(goals_ + 1)}; });
  }
  void begin_episode(Mask<R> starting) {
    for (R* count : {&age_, &reversals_}) *count = select(starting, 0.F, *count);
    for (R& move : before_) move = select(starting, 0.F, move);
  }
  void step(const std::vector<R>& moved, Mask<R> touched) {
    reversals_ += indicator(dot(moved, before_) < 0.F);
    before_ = moved;
    age_ += 1.F;
    touched_ = indicator(touched);
  }
  void end_episode(Mask<R> ending, R goal) {
    constexpr int known_after = 5;
    constexpr float quick_search = 50;
    for_each_lane(ending, [&](int lane) {
      Counts& counts = lanes_[lane];
      int& successes = counts.successes[static_cast<std::size_t>(in_lane(goal, lane))];
      counts.known += successes >= known_after ? 1 : 0;
      counts.long_searches +=
          successes >= known_after && in_lane(age_, lane) > static_cast<float>(long_search_) ? 1 : 0;
      counts.quick_searches += successes >= known_after && in_lane(age_, lane) <= quick_search ? 1 : 0;
      counts.steps += in_lane(age_, lane);
      counts.reversals += in_lane(reversals_, lane);
      successes += static_cast<int>(in_lane(touched_, lane));
    });
  }
  void carry(Carry& carry) {
    Counts& counts = lanes_[carry.lane()];
    carry(counts.successes, counts.known, counts.long_searches, counts.quick_searches, counts.steps,
          counts.reversals);
  }
  void measure(int lane, Measures& measures) const {
    measures.set("long_search_rate", lanes_[lane].long_searches / lanes_[lane].known);
    measures.set("quick_search_rate", lanes_[lane].quick_searches / lanes_[lane].known);
    measures.set("reversal_rate", lanes_[lane].reversals / lanes_[lane].steps);
  }

 private:
  struct Counts {
    std::vector<int> successes;
    double known = 0, long_searches = 0, quick_searches = 0, steps = 0, reversals = 0;
  };

  R age_ = 0.F, reversals_ = 0.F, touched_ = 0.F;
  int long_search_;
  std::size_t goals_;
  std::vector<R> before_;
  std::array<Counts, lane_count<R>> lanes_;
};

}  // namespace metahill
