#pragma once

#include <chrono>
#include <span>

#include "metahill/results/codec.hpp"
#include "metahill/runner/bookmarks.hpp"
#include "metahill/study/pairing.hpp"

namespace metahill {

/// Runs of one job that can share a batch of lanes.
struct Task {
  const Job* job = nullptr;
  std::vector<int> seeds;
};

/// Adds a task for each group of the job that has any of these seeds.
void add_tasks(std::vector<Task>& tasks, const Job& job, const std::vector<int>& seeds);

/// Receives what the workers finish, always on the thread that started them.
class Receiver {
 public:
  virtual ~Receiver() = default;
  virtual void receive_layout(const Job& /*job*/, const std::string& /*layout*/) {}
  virtual void receive(const Job& job, const PackedRun& run) = 0;
  /// Asked several times a second, with the episodes finished since. False abandons the runs in flight.
  virtual bool go_on(std::int64_t /*episodes*/) { return true; }
};

struct Workers {
  static constexpr std::chrono::milliseconds pulse{50};

  int count = 0;           ///< 0 for every core that the process may use
  double run_timeout = 0;  ///< seconds, after which a run fails; 0 for none
  std::shared_ptr<Cache> cache;
  Shelf shelf;
};

/// The cores that this process may use.
[[nodiscard]] int available_cores();

/// Plays every task. A job with a plug-in, or with a time limit, plays in child processes, so that a crash or
/// a hang fails only its own run; the others play on threads.
void play_tasks(std::vector<Task> tasks, Workers workers, Receiver& receiver);

/// These return false if the receiver stopped them.
bool play_on_threads(std::span<const Task> tasks, const Workers& workers, Receiver& receiver);
bool play_in_processes(std::span<const Task> tasks, const Workers& workers, Receiver& receiver);

/// Plays a task in an interpreter that was started for it, where forking was not safe. It never returns.
void serve_task(const std::string& input);

}  // namespace metahill
