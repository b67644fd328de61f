#include "metahill/runner/tasks.hpp"

#include <map>

#include <sched.h>

namespace metahill {

void add_tasks(std::vector<Task>& tasks, const Job& job, const std::vector<int>& seeds) {
  std::map<int, std::vector<int>> groups;
  for (const int seed : seeds) groups[job.group_of(seed)].push_back(seed);
  for (auto& group : groups) tasks.push_back({&job, std::move(group.second)});
}

int available_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void play_tasks(std::vector<Task> tasks, Workers workers, Receiver& receiver) {
  if (workers.count == 0) workers.count = available_cores();
  const auto trusted = [&](const Task& task) {
    const auto on_a_thread = [](const auto& factory) { return factory->isolation() == Isolation::thread; };
    return workers.run_timeout == 0 &&
           std::ranges::all_of(learner_type(task.job->learner.type).forms, on_a_thread) &&
           on_a_thread(environment_type(task.job->environment.type).factory);
  };
  // One after the other, because forking is safe only while no thread holds a lock.
  const auto others = std::stable_partition(tasks.begin(), tasks.end(), trusted);
  if (play_on_threads({tasks.begin(), others}, workers, receiver)) {
    play_in_processes({others, tasks.end()}, workers, receiver);
  }
}

}  // namespace metahill
