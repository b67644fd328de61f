#include "metahill/runner/play.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <map>

#include <fmt/format.h>

#include "metahill/api/host.hpp"
#include "metahill/runner/crowd.hpp"
#include "metahill/runner/divergence.hpp"
#include "metahill/runner/state.hpp"
#include "metahill/support/stopping.hpp"

namespace metahill {
namespace {

constexpr std::size_t fewest_for_wide = std::min(48, lane_count<Wide> * 3 / 2);

/// Returns the message of what `attempt` threw, if it did.
template <class Attempt>
std::optional<std::string> failure_of(Attempt attempt) {
  try {
    attempt();
    return std::nullopt;
  } catch (const std::exception& error) {
    return error.what();
  } catch (const Stopped&) {
    throw;
  } catch (...) {
    return "it threw something that is not a std::exception";
  }
}

/// With few runs, or for a run's few copies, the lanes that idle cost more than the greatest width gains.
std::unique_ptr<Runs> make_runs(const Pairing& pairing, int group, bool many, bool evaluating) {
  if (array_factory(*pairing.learner) != nullptr) {
    if (pairing.in_lanes()) return std::make_unique<Crowd<Pack>>(pairing, group, evaluating);
    return std::make_unique<Crowd<float>>(pairing, group, evaluating);
  }
  if (many && pairing.runs_wide()) return std::make_unique<Batch<Wide>>(pairing, group, evaluating);
  if (pairing.in_lanes()) return std::make_unique<Batch<Pack>>(pairing, group, evaluating);
  return std::make_unique<Batch<float>>(pairing, group, evaluating);
}

/// Moves what the tests of a run's copies found into the run.
void take_evaluations(const Job& job, Played& played) {
  Run& run = played.run;
  if (!played.test_failure.empty()) {
    run = failed_run(job, run.seed, played.test_failure);
    return;
  }
  for (const Played::Copy& copy : played.copies) run.checkpoints.push_back(copy.checkpoint);
  for (std::size_t i = 0; i < job.metrics.size(); ++i) {
    if (job.metrics[i].from == Metric::From::evaluation)
      run.metrics[i] = run.checkpoints.back().metrics[job.index_of(job.metrics[i].series)];
  }
  const auto fault =
      std::ranges::find_if(played.copies, [](const Played::Copy& copy) { return copy.status != Status::ok; });
  if (fault == played.copies.end()) return;
  disqualify(
      run, fault->status,
      fmt::format("in the evaluation after {} steps: {}", fault->checkpoint.steps_trained, fault->message));
}

/// Feeds one batch of runs from a queue, and tests their copies in another.
class Player {
 public:
  Player(const Pairing& pairing, int group, RunQueue& queue, const Shelf& shelf)
      : pairing_(pairing), group_(group), queue_(queue), bookmarks_(pairing.job, shelf) {}

  void play_all() {
    while (going_ && play_together([&] { return queue_.take(); })) find_who_threw();
  }

 private:
  /// Which run threw is unknown, and the batch is in no state to go on. The runs in flight are repeated in
  /// ever smaller halves, and only one that throws alone is blamed.
  void find_who_threw() {
    std::vector<std::vector<int>> waiting;
    const auto halve = [&](const std::vector<int>& seeds) {
      const auto middle = seeds.begin() + std::ssize(seeds) / 2;
      waiting.insert(waiting.end(), {{middle, seeds.end()}, {seeds.begin(), middle}});
    };
    for (halve(std::exchange(in_flight_, {})); going_ && !waiting.empty();) {
      const std::vector<int> seeds = std::move(waiting.back());
      waiting.pop_back();
      auto next = seeds.begin();
      const auto failure =
          play_together([&] { return next == seeds.end() ? std::nullopt : std::optional(*next++); });
      if (!failure) continue;
      in_flight_.insert(in_flight_.end(), next, seeds.end());
      const std::vector<int> suspects = std::exchange(in_flight_, {});
      seeds.size() > 1 ? halve(suspects) : queue_.deliver(failed_run(pairing_.job, seeds.front(), *failure));
    }
  }

  /// Plays until `take` runs dry, or a component throws. Only components are called under failure_of.
  std::optional<std::string> play_together(const std::function<std::optional<int>()>& take) {
    std::unique_ptr<Runs> batch;
    std::vector<int> again;
    while (going_) {
      std::optional<int> seed;
      if (!batch || batch->has_room()) seed = again.empty() ? take() : again.back();
      if (!seed && in_flight_.empty()) break;
      if (seed) {
        std::erase(again, *seed);
        in_flight_.push_back(*seed);
      }
      if (auto failure = failure_of([&] { seed ? start(batch, *seed) : advance(*batch); })) {
        in_flight_.insert(in_flight_.end(), again.begin(), again.end());
        return failure;
      }
      test_copies_under_way(*batch);
      if (!going_) break;
      std::vector<Played> ended = batch->take_played();
      if (!keep_bookmarks(*batch, ended)) {
        // The same fault will be in the others, so they all start from their beginnings.
        for (const int own : in_flight_) bookmarks_.discard(own);
        std::ranges::copy(std::exchange(in_flight_, {}), std::back_inserter(again));
        batch.reset();
        continue;
      }
      deliver(std::move(ended));
      going_ = going_ && queue_.go_on(batch->take_progress());
    }
    return std::nullopt;
  }

  void start(std::unique_ptr<Runs>& batch, int seed) {
    if (!batch) batch = make_runs(pairing_, group_, many_, false);
    batch->start({.seed = seed, .resumption = bookmarks_.open(seed)});
  }

  /// Returns false if a resumed run has not gone on as it did before.
  bool keep_bookmarks(Runs& batch, const std::vector<Played>& ended) {
    for (Bookmark& bookmark : batch.take_bookmarks()) {
      if (!bookmarks_.keep(std::move(bookmark))) return false;
    }
    if (bookmarks_.due()) batch.mark_long_runs();
    return std::ranges::all_of(ended,
                               [&](const Played& played) { return bookmarks_.close(played.run.seed); });
  }

  /// Takes a few hundredths of a second at most, however slow a step is, so that the queue is asked often.
  void advance(Runs& batch) {
    constexpr int most_steps = 4096;
    const auto start = std::chrono::steady_clock::now();
    batch.advance(stride_);
    const bool quick = std::chrono::steady_clock::now() - start < std::chrono::milliseconds(20);
    stride_ = std::clamp(quick ? 4 * stride_ : stride_ / 4, 1, most_steps);
  }

  void deliver(std::vector<Played> ended) {
    std::vector<Played*> tested;
    for (Played& played : ended) {
      std::erase(in_flight_, played.run.seed);
      // A poor setting is expected to diverge, and nobody asks where.
      if (played.run.status == Status::diverged && !pairing_.job.tuning) {
        if (const auto failure = failure_of([&] { locate_divergence(pairing_, played.run); }))
          played.run = failed_run(pairing_.job, played.run.seed, *failure);
      }
      if (played.run.status == Status::ok && !played.copies.empty()) tested.push_back(&played);
    }
    test_copies(tested);
    if (!going_) return;
    for (Played* played : tested) take_evaluations(pairing_.job, *played);
    for (Played& played : ended) queue_.deliver(std::move(played.run));
  }

  /// Making a Python learner or world seeds the global generators, from which the runs under way may draw.
  void test_copies_under_way(Runs& batch) {
    const std::vector<Played*> due = batch.due_for_tests();
    if (due.empty()) return;
    const bool may_be_python = host() != nullptr && (pairing_.learner->isolation() == Isolation::process ||
                                                     pairing_.environment->isolation() == Isolation::process);
    const std::function<void()> restore = may_be_python ? host()->save_generators() : nullptr;
    test_copies(due);
    if (restore) restore();
  }

  /// If a test throws, each run's copies are tested alone, to find whose it was.
  void test_copies(const std::vector<Played*>& runs) {
    const bool threw = test_together(runs).has_value();
    for (Played* played : runs) {
      const auto failure = threw ? test_together({played}) : std::nullopt;
      if (failure && played->test_failure.empty()) played->test_failure = "in evaluation: " + *failure;
      for (Played::Copy& copy : played->untested()) copy.state = std::vector<float>();
      played->tested = played->copies.size();
    }
  }

  std::optional<std::string> test_together(const std::vector<Played*>& runs) {
    std::vector<Start> starts;
    std::map<std::pair<int, std::int64_t>, Played::Copy*> copies;
    for (Played* played : runs) {
      for (Played::Copy& copy : played->untested()) {
        starts.push_back({played->run.seed, copy.state, copy.last_met, copy.checkpoint.steps_trained});
        copies[{played->run.seed, copy.checkpoint.steps_trained}] = &copy;
      }
    }
    std::unique_ptr<Runs> batch;
    auto next = starts.begin();
    for (std::size_t done = 0; going_ && done < starts.size(); going_ = queue_.go_on(0)) {
      auto failure = failure_of([&] {
        if (!batch) batch = make_runs(pairing_, group_, false, true);
        while (next != starts.end() && batch->has_room()) batch->start(*next++);
        advance(*batch);
      });
      if (failure) return failure;
      for (Played& test : batch->take_played()) {
        Played::Copy& copy = *copies.at({test.run.seed, test.steps_trained});
        copy.checkpoint.metrics = std::move(test.run.metrics);
        copy.status = test.run.status;
        copy.message = std::move(test.run.message);
        ++done;
      }
    }
    return std::nullopt;
  }

  const Pairing& pairing_;
  int group_;
  RunQueue& queue_;
  bool many_ = queue_.expected() >= fewest_for_wide;
  Bookmarks bookmarks_;
  std::vector<int> in_flight_;
  int stride_ = 1;
  bool going_ = true;
};

class SeedList final : public RunQueue {
 public:
  std::vector<int> waiting;
  std::map<int, Run> runs;

  std::optional<int> take() override {
    if (taken_ == waiting.size()) return std::nullopt;
    return waiting[taken_++];
  }
  [[nodiscard]] std::size_t expected() const override { return waiting.size(); }
  void deliver(Run run) override { runs[run.seed] = std::move(run); }

 private:
  std::size_t taken_ = 0;
};

}  // namespace

void play(const Pairing& pairing, int group, RunQueue& queue, const Shelf& shelf) {
  Player(pairing, group, queue, shelf).play_all();
}

std::vector<Run> play(const Pairing& pairing, const std::vector<int>& seeds) {
  std::map<int, SeedList> groups;
  for (const int seed : seeds) groups[pairing.job.group_of(seed)].waiting.push_back(seed);
  for (auto& [group, list] : groups) play(pairing, group, list);
  std::vector<Run> runs;
  runs.reserve(seeds.size());
  for (const int seed : seeds) runs.push_back(std::move(groups[pairing.job.group_of(seed)].runs.at(seed)));
  return runs;
}

int most_lanes(const Pairing& pairing) {
  if (const ArrayFactory* arrays = array_factory(*pairing.learner)) return arrays->most_rows;
  if (pairing.runs_wide()) return lane_count<Wide>;
  return pairing.in_lanes() ? lane_count<Pack> : 1;
}

std::vector<FieldLayout> state_layout(const Pairing& pairing) {
  const auto copied = [](std::span<const std::string> names) {
    return std::vector(names.begin(), names.end());
  };
  std::vector<FieldLayout> layout;
  for_each_field(*make_learner<float>(pairing, 0), 0, [&](const Field& field) {
    layout.push_back({std::string(field.name), field.learned, field.size, copied(field.labels.goals),
                      copied(field.labels.rows), copied(field.labels.columns)});
  });
  return layout;
}

}  // namespace metahill
