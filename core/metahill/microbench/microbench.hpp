#pragma once

#include <functional>

#include "metahill/study/job.hpp"

namespace metahill {

struct Timing {
  std::string learner;
  std::string part;  ///< "act", "learn" or "loop"
  int lanes = 1;
  double nanoseconds = 0,
         spread = 0;       ///< for one step of one run: the median of five rounds, and their deviation
  double allocations = 0;  ///< likewise; in the loop, they include setting up each run
};

struct BenchOptions {
  bool single = false;    ///< a built-in runs one at a time, as a simple plug-in does
  double seconds = 0.04;  ///< of each round
  std::function<std::uint64_t()>
      allocations;  ///< so far; empty where they cannot be counted, which gives NaN
};

/// Times `act` and `learn` on inputs that were recorded under random actions, and so are the same for every
/// learner; then the whole loop. It uses Google Benchmark, on this thread.
[[nodiscard]] std::vector<Timing> microbench(const Job& job, const BenchOptions& options);

}  // namespace metahill
