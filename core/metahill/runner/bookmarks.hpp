#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>

#include "metahill/study/job.hpp"

namespace metahill {

/// A run between two episodes: all that it needs to go on.
struct Bookmark {
  int seed = 0;
  int episodes = 0;  ///< that have ended
  std::string bytes;
  std::string digest;  ///< tells whether two runs have come to the same place
};

/// Where long runs leave their bookmarks, a file for each run.
struct Shelf {
  std::filesystem::path folder;  ///< empty for no bookmarks
  double seconds = 10;           ///< between two bookmarks of a run

  [[nodiscard]] std::filesystem::path file(const Job& job, int seed) const;
};

/// The bookmarks of the runs that one thread plays. A learner whose `fields` leave something out would go on
/// otherwise than before. So a file holds a run's last bookmark but one, and the digest of the last: a run
/// that resumes must prove itself by coming to that one again.
class Bookmarks {
 public:
  struct Resumption {
    std::string_view
        bytes;            ///< empty if the run starts from its beginning; they last until its next bookmark
    int proof_after = 0;  ///< episodes
  };

  Bookmarks(const Job& job, Shelf shelf);

  [[nodiscard]] Resumption open(int seed);
  /// True once in each interval.
  [[nodiscard]] bool due();
  /// Returns false if the run has failed its proof.
  [[nodiscard]] bool keep(Bookmark bookmark);
  /// Returns false if the run has ended before its proof.
  [[nodiscard]] bool close(int seed);
  /// Makes the run start from its beginning next time.
  void discard(int seed);

 private:
  using Clock = std::chrono::steady_clock;

  struct Held {
    std::string bytes;
    std::string proof;  ///< the digest that is awaited, if any
  };

  const Job& job_;
  Shelf shelf_;
  bool any_left_;  ///< by an earlier process
  std::map<int, Held> held_;
  Clock::time_point last_due_ = Clock::now();
  Clock::duration writing_{};  ///< since then
};

}  // namespace metahill
