#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "metahill/runner/task_queue.hpp"
#include "metahill/support/stopping.hpp"

namespace metahill {
namespace {

/// Workers fill a mailbox, which the calling thread empties.
class ThreadTeam {
 public:
  ThreadTeam(std::span<const Task> tasks, const Workers& workers)
      : tasks_(tasks), workers_(workers), taken_(tasks.size()) {}
  ThreadTeam(const ThreadTeam&) = delete;
  ThreadTeam& operator=(const ThreadTeam&) = delete;
  ~ThreadTeam() { stop(); }

  bool play_all(Receiver& receiver) {
    working_ = workers_.count;
    for (int i = 0; i < workers_.count; ++i) threads_.emplace_back([this] { work(); });
    for (bool last = false; !last;) {
      std::unique_lock lock(mutex_);
      changed_.wait_for(lock, Workers::pulse,
                        [&] { return working_ == 0 || waiting_bytes_ >= most_waiting / 2; });
      last = working_ == 0;
      const std::vector<Letter> letters = std::exchange(mailbox_, {});
      waiting_bytes_ = 0;
      lock.unlock();
      changed_.notify_all();
      for (const Letter& letter : letters) {
        if (!letter.layout.empty()) receiver.receive_layout(*letter.job, letter.layout);
        receiver.receive(*letter.job, letter.run);
      }
      if (!receiver.go_on(episodes_.exchange(0))) stop();
    }
    if (error_) std::rethrow_exception(error_);
    return going_;
  }

 private:
  static constexpr std::size_t most_waiting = 8U << 20U;

  struct Letter {
    const Job* job;
    std::string layout;
    PackedRun run;
  };

  class Queue final : public TaskQueue {
   public:
    Queue(ThreadTeam& team, std::size_t index)
        : TaskQueue(team.tasks_[index], team.workers_), team_(team), taken_(team.taken_[index]) {}

    std::optional<int> take() override {
      if (taken_ >= task.seeds.size()) return std::nullopt;
      const std::size_t index = taken_++;
      return index < task.seeds.size() ? std::optional(task.seeds[index]) : std::nullopt;
    }
    [[nodiscard]] std::size_t expected() const override {
      const std::size_t waiting = task.seeds.size() - std::min<std::size_t>(taken_, task.seeds.size());
      return waiting / std::max<std::size_t>(1, team_.workers_.count / team_.tasks_.size());
    }
    bool go_on(std::int64_t episodes) override {
      team_.episodes_.fetch_add(episodes, std::memory_order_relaxed);
      return team_.going_;
    }

   private:
    void send(std::string layout, PackedRun run) override {
      team_.post({task.job, std::move(layout), std::move(run)});
    }

    ThreadTeam& team_;
    std::atomic<std::size_t>& taken_;
  };

  /// A task of its own keeps a worker's lanes full. When none is left it helps where most seeds wait.
  std::optional<std::size_t> next_task() {
    if (const std::size_t fresh = started_++; fresh < tasks_.size()) return fresh;
    std::optional<std::size_t> best;
    std::ptrdiff_t most = 0;
    for (std::size_t task = 0; task < tasks_.size(); ++task) {
      const std::ptrdiff_t waiting =
          std::ssize(tasks_[task].seeds) - static_cast<std::ptrdiff_t>(taken_[task]);
      if (waiting > most) best = task;
      most = std::max(most, waiting);
    }
    return best;
  }

  void work() {
    std::exception_ptr error;
    try {
      const StopScope scope(going_);
      for (auto task = next_task(); task && going_; task = next_task()) Queue(*this, *task).play_all();
    } catch (const Stopped&) {
      stop();
    } catch (...) {
      error = std::current_exception();
      stop();
    }
    const std::scoped_lock lock(mutex_);
    if (error) error_ = error;
    --working_;
    changed_.notify_all();
  }

  void post(Letter letter) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return waiting_bytes_ < most_waiting || !going_; });
    waiting_bytes_ +=
        sizeof letter + letter.run.head.size() + letter.run.episodes.capacity() + letter.run.state.size();
    mailbox_.push_back(std::move(letter));
    if (waiting_bytes_ >= most_waiting / 2) changed_.notify_all();
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    going_ = false;
    changed_.notify_all();
  }

  std::span<const Task> tasks_;
  const Workers& workers_;
  std::vector<std::atomic<std::size_t>> taken_;
  std::atomic<std::size_t> started_ = 0;
  std::atomic<std::int64_t> episodes_ = 0;
  std::atomic<bool> going_ = true;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Letter> mailbox_;
  std::size_t waiting_bytes_ = 0;
  int working_ = 0;
  std::exception_ptr error_;
  std::vector<std::jthread> threads_;  ///< last, so that they are joined first
};

}  // namespace

bool play_on_threads(std::span<const Task> tasks, const Workers& workers, Receiver& receiver) {
  return tasks.empty() || ThreadTeam(tasks, workers).play_all(receiver);
}

}  // namespace metahill
