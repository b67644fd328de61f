#include <deque>
#include <iterator>
#include <list>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/api/host.hpp"
#include "metahill/runner/child.hpp"
#include "metahill/runner/task_queue.hpp"
#include "metahill/study/plan_json.hpp"

namespace metahill {
namespace {

using Clock = std::chrono::steady_clock;

/// The child's side: it tells which seeds it has begun, so that the parent knows whom to suspect.
class ReportingQueue final : public TaskQueue {
 public:
  ReportingQueue(const Task& given, const Workers& workers, const Child::Send& to_parent)
      : TaskQueue(given, workers), send_(to_parent) {}

  std::optional<int> take() override {
    if (taken_ == task.seeds.size()) return std::nullopt;
    send_({"began"});
    return task.seeds[taken_++];
  }
  [[nodiscard]] std::size_t expected() const override { return task.seeds.size(); }
  bool go_on(std::int64_t episodes) override {
    untold_ += episodes;
    if (untold_ == 0 || (Clock::now() < told_at_ + Workers::pulse && taken_ < task.seeds.size())) return true;
    send_({"episodes", std::to_string(std::exchange(untold_, 0))});
    told_at_ = Clock::now();
    return true;
  }

 private:
  void send(std::string layout, PackedRun run) override {
    if (!layout.empty()) send_({"layout", layout});
    send_({"run", std::to_string(run.seed), std::to_string(static_cast<int>(run.status)), run.head,
           run.episodes, run.state});
  }

  const Child::Send& send_;
  std::size_t taken_ = 0;
  std::int64_t untold_ = 0;  ///< episodes; each message wakes the parent
  Clock::time_point told_at_;
};

/// A new interpreter is given the shelf and the seeds, and after a null a plan with just that job; see
/// `serve_task`.
Child child_for(const Task& task, const Workers& workers) {
  if (Child::can_fork())
    return Child([&](const Child::Send& send) { ReportingQueue(task, workers, send).play_all(); });
  Texts command = own_command();
  command.emplace_back("--worker");
  const Plan plan{.cells = {{.job = *task.job}}, .plugins = loaded_plugins()};
  std::ostringstream input;
  input << workers.shelf.folder << ' ' << workers.shelf.seconds
        << fmt::format(" {}", fmt::join(task.seeds, " ")) << '\0' << to_json_text(plan);
  return {command, input.str()};
}

/// How many seeds to give a process at a time. Small tasks share the work evenly, but leave lanes or rows
/// empty.
std::size_t share_of(const Task& task, std::size_t tasks, const Workers& workers) {
  const Pairing pairing(*task.job, workers.cache);
  const auto divided = [](std::size_t whole, std::size_t parts) { return (whole + parts - 1) / parts; };
  const std::size_t for_each_core = divided(task.seeds.size(), divided(workers.count, tasks));
  const std::size_t fewest = std::min<std::size_t>(most_lanes(pairing), for_each_core);
  return std::max(fewest, divided(task.seeds.size(), divided(4 * workers.count, tasks)));
}

struct Worker {
  Worker(Task given, const Workers& workers) : task(std::move(given)), child(child_for(task, workers)) {}

  Task task;
  Child child;
  std::size_t begun = 0;
  std::map<int, Clock::time_point> in_flight;
};

class ProcessTeam {
 public:
  ProcessTeam(std::span<const Task> tasks, const Workers& workers, Receiver& receiver)
      : workers_(workers), receiver_(receiver) {
    for (const Task& task : tasks) {
      const std::size_t size = share_of(task, tasks.size(), workers);
      for (std::span<const int> rest = task.seeds; !rest.empty();
           rest = rest.subspan(waiting_.back().seeds.size())) {
        waiting_.push_back({task.job, {rest.begin(), rest.begin() + std::min(size, rest.size())}});
      }
    }
  }

  bool play_all() {
    while (!waiting_.empty() || !running_.empty()) {
      for (; !waiting_.empty() && std::ssize(running_) < workers_.count; waiting_.pop_front()) {
        running_.emplace_back(std::move(waiting_.front()), workers_);
      }
      std::vector<const Child*> children;
      for (const Worker& worker : running_) children.push_back(&worker.child);
      Child::wait_for_any(children, Workers::pulse);
      running_.remove_if([&](Worker& worker) { return hear_from(worker); });
      if (!receiver_.go_on(std::exchange(episodes_, 0))) return false;
    }
    return true;
  }

 private:
  /// Returns whether the worker is done with.
  bool hear_from(Worker& worker) {
    const std::vector<Child::Message> messages = worker.child.read();
    for (const Child::Message& message : messages) hear(worker, message);
    std::optional<std::string> ending = worker.child.ending();
    for (const auto& [seed, since] : worker.in_flight) {
      const double seconds = std::chrono::duration<double>(Clock::now() - since).count();
      if (ending || workers_.run_timeout == 0 || seconds <= workers_.run_timeout) continue;
      ending =
          fmt::format("it timed out: it ran for more than the --run-timeout of {} s", workers_.run_timeout);
    }
    if (ending && !ending->empty()) recover(worker, *ending);
    return ending.has_value();
  }

  void hear(Worker& worker, const Child::Message& message) {
    const Job& job = *worker.task.job;
    if (message[0] == "began") worker.in_flight[worker.task.seeds.at(worker.begun++)] = Clock::now();
    if (message[0] == "episodes") episodes_ += std::stoll(message[1]);
    if (message[0] == "layout") receiver_.receive_layout(job, message[1]);
    if (message[0] != "run") return;
    worker.in_flight.erase(std::stoi(message[1]));
    receiver_.receive(job, {std::stoi(message[1]), static_cast<Status>(std::stoi(message[2])), message[3],
                            message[4], message[5]});
  }

  /// Runs that shared the lanes are repeated one by one, and only one that fails alone is blamed.
  void recover(Worker& worker, const std::string& cause) {
    const auto& [job, seeds] = worker.task;
    if (worker.begun == 0) worker.in_flight[seeds[worker.begun++]];
    if (worker.begun < seeds.size()) waiting_.push_front({job, {seeds.begin() + worker.begun, seeds.end()}});
    for (const auto& [seed, since] : worker.in_flight) {
      if (seeds.size() > 1) {
        waiting_.push_front({job, {seed}});
      } else {
        receiver_.receive(*job, pack(*job, failed_run(*job, seed, cause)));
      }
    }
  }

  const Workers& workers_;
  Receiver& receiver_;
  std::deque<Task> waiting_;
  std::list<Worker> running_;
  std::int64_t episodes_ = 0;
};

}  // namespace

void serve_task(const std::string& input) {
  Child::serve([&](const Child::Send& send) {
    const std::size_t null = input.find('\0');
    const Plan plan = plan_from_json(input.substr(null + 1));
    for (const Plugin& plugin : plan.plugins) {
      if (load_plugin(plugin.path, plugin.prefix).hash != plugin.hash)
        throw InputError(fmt::format("{} has changed since the study began", plugin.path));
    }
    std::istringstream words(input.substr(0, null));
    Workers workers;
    words >> workers.shelf.folder >> workers.shelf.seconds;
    const Task task{&plan.cells.front().job, {std::istream_iterator<int>(words), {}}};
    ReportingQueue(task, workers, send).play_all();
  });
}

bool play_in_processes(std::span<const Task> tasks, const Workers& workers, Receiver& receiver) {
  return tasks.empty() || ProcessTeam(tasks, workers, receiver).play_all();
}

}  // namespace metahill
