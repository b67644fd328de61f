#pragma once

#include <utility>

#include "metahill/runner/play.hpp"
#include "metahill/runner/tasks.hpp"

namespace metahill {

/// One worker's queue for one task. It packs each run, and sends the fields' layout with the first that has
/// any.
class TaskQueue : public RunQueue {
 public:
  TaskQueue(const Task& given, const Workers& workers)
      : task(given), pairing_(*given.job, workers.cache), shelf_(workers.shelf) {}

  void play_all() { play(pairing_, task.job->group_of(task.seeds.front()), *this, shelf_); }

  void deliver(Run run) final {
    const bool lay_out = !run.state.empty() && !std::exchange(laid_out_, true);
    send(lay_out ? pack(state_layout(pairing_)) : "", pack(*task.job, run));
  }

 protected:
  const Task& task;

 private:
  virtual void send(std::string layout, PackedRun run) = 0;

  Pairing pairing_;
  Shelf shelf_;
  bool laid_out_ = false;
};

}  // namespace metahill
