#pragma once

#include <filesystem>
#include <functional>

#include "metahill/study/shard.hpp"

namespace metahill {

struct Progress {
  std::int64_t computed = 0;  ///< runs, by this call
  std::int64_t reused = 0;    ///< runs that were stored already
  double share = 0;           ///< of the work that this call has to do, from 0 to 1
  bool stopped = false;       ///< by `go_on`
};

struct RunOptions {
  int threads = 0;  ///< 0 for every core
  Shard shard;
  double run_timeout = 0;      ///< seconds; 0 for none
  double bookmark_every = 10;  ///< seconds between the bookmarks from which a long run can resume
  /// Asked several times a second. False stops the study, with every finished run stored.
  std::function<bool(const Progress&)> go_on;
};

/// Computes the runs that the folder lacks, and those that failed before; tuning comes first. Read them with
/// `Results`. Throws InputError if the folder will not do.
Progress run_study(Plan plan, const std::filesystem::path& folder, const RunOptions& options = {});

}  // namespace metahill
