#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// Episodes that another tool has logged: as CSV with our columns, or as Stable-Baselines3's monitor files.
namespace metahill {

struct LoggedEpisode {
  int steps = 0;
  float total_reward = 0;  ///< NaN if the file gives no return
};

struct LoggedRun {
  std::vector<LoggedEpisode> episodes;
  int longest = 0;               ///< the most steps of any episode
  std::string place_of_longest;  ///< FILE:LINE
};

struct EpisodeLogs {
  std::map<std::string, std::vector<LoggedRun>>
      runs;               ///< by environment; monitor files name none of ours, so under ""
  std::string monitored;  ///< the `env_id` of monitor files
  std::size_t most_files_in_a_run = 1;
};

/// Reads a file, a folder of monitor files (one run, whose episodes are merged by time), or a folder of such
/// folders. Throws InputError, with the file, line and cause.
[[nodiscard]] EpisodeLogs read_episode_logs(const std::filesystem::path& path);

}  // namespace metahill
