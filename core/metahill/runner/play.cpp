#include "metahill/runner/play.hpp"

#include <algorithm>
#include <chrono>
#include <map>

#include <fmt/format.h>

#include "metahill/runner/batch.hpp"
#include "metahill/runner/divergence.hpp"
#include "metahill/runner/state.hpp"
#include "metahill/support/stopping.hpp"

namespace metahill {
namespace {

constexpr std::size_t fewest_for_wide = lane_count<Wide> * 3 / 2;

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

/// Feeds one batch from a queue, and evaluates each run that ends.
template <class R>
class Player {
 public:
  Player(const Pairing& pairing, int group, RunQueue& queue)
      : pairing_(pairing), group_(group), queue_(queue) {}

  void play_all() {
    while (going_ && play_together([&] { return queue_.take(); })) {
      // Which run threw is unknown, and the batch is in no state to go on: repeat each one alone.
      for (const int seed : std::exchange(in_flight_, {})) {
        const auto failure =
            play_together([once = std::optional(seed)]() mutable { return std::exchange(once, {}); });
        in_flight_.clear();
        if (failure) queue_.deliver(failed_run(pairing_.job, seed, *failure));
      }
    }
  }

 private:
  /// Plays until `take` runs dry, or a component throws. Only components are called under failure_of.
  template <class Take>
  std::optional<std::string> play_together(Take take) {
    std::unique_ptr<Batch<R>> batch;
    while (going_) {
      std::optional<std::string> failure;
      const std::optional<int> seed = !batch || batch->has_room() ? take() : std::nullopt;
      if (seed) {
        in_flight_.push_back(*seed);
        failure = failure_of([&] {
          if (!batch) batch = std::make_unique<Batch<R>>(pairing_, group_);
          batch->start({*seed});
        });
      } else if (in_flight_.empty()) {
        break;
      } else {
        failure = failure_of([&] { advance(*batch); });
      }
      if (failure) return failure;
      for (Played& played : batch->take_played()) deliver(played);
      going_ = going_ && queue_.go_on(batch->take_progress());
    }
    return std::nullopt;
  }

  /// Takes a few hundredths of a second at most, however slow a step is, so that the queue is asked often.
  template <class Lanes>
  void advance(Batch<Lanes>& batch) {
    constexpr int most_steps = 4096;
    const auto start = std::chrono::steady_clock::now();
    batch.advance(stride_);
    const bool quick = std::chrono::steady_clock::now() - start < std::chrono::milliseconds(20);
    stride_ = std::clamp(quick ? 4 * stride_ : stride_ / 4, 1, most_steps);
  }

  void deliver(Played& played) {
    const int seed = played.run.seed;
    std::erase(in_flight_, seed);
    // A poor setting is expected to diverge, and nobody asks where.
    if (played.run.status == Status::diverged && !pairing_.job.tuning) {
      if (const auto failure = failure_of([&] { locate_divergence(pairing_, played.run); }))
        played.run = failed_run(pairing_.job, seed, *failure);
    }
    if (played.run.status == Status::ok && !played.copies.empty()) {
      if (const auto failure = evaluate(played))
        played.run = failed_run(pairing_.job, seed, "in evaluation: " + *failure);
    }
    if (going_) queue_.deliver(std::move(played.run));
  }

  /// The copies of one run fill the lanes of a batch of their own. They are too few for a Wide.
  std::optional<std::string> evaluate(Played& played) {
    using Tests = Batch<std::conditional_t<std::is_same_v<R, Wide>, Pack, R>>;
    std::unique_ptr<Tests> batch;
    std::vector<Checkpoint>& checkpoints = played.run.checkpoints;
    std::optional<Played> first_fault;
    auto copy = played.copies.begin();
    while (going_ && checkpoints.size() < played.copies.size()) {
      auto failure = failure_of([&] {
        if (!batch) batch = std::make_unique<Tests>(pairing_, group_, true);
        for (; copy != played.copies.end() && batch->has_room(); ++copy) {
          batch->start({played.run.seed, copy->state, copy->trained, copy->steps_trained});
        }
        advance(*batch);
      });
      if (failure) return failure;
      for (Played& test : batch->take_played()) {
        checkpoints.push_back({test.trained, std::move(test.run.metrics), test.steps_trained});
        if (test.run.status != Status::ok &&
            (!first_fault || test.steps_trained < first_fault->steps_trained))
          first_fault = std::move(test);
      }
      going_ = queue_.go_on(0);
    }
    std::ranges::sort(checkpoints, {}, &Checkpoint::steps_trained);
    if (going_) take_last_evaluation(played.run);
    if (first_fault) {
      disqualify(played.run, first_fault->run.status,
                 fmt::format("in the evaluation after {} steps: {}", first_fault->steps_trained,
                             first_fault->run.message));
    }
    return std::nullopt;
  }

  void take_last_evaluation(Run& run) const {
    const std::vector<Metric>& metrics = pairing_.job.metrics;
    for (std::size_t i = 0; i < metrics.size(); ++i) {
      if (metrics[i].from != Metric::From::evaluation) continue;
      const auto source = std::ranges::find(metrics, metrics[i].series, &Metric::name);
      run.metrics[i] = run.checkpoints.back().metrics[source - metrics.begin()];
    }
  }

  const Pairing& pairing_;
  int group_;
  RunQueue& queue_;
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

void play(const Pairing& pairing, int group, RunQueue& queue) {
  // With fewer runs, the lanes that idle at the end cost more than the width gains.
  if (pairing.runs_wide() && queue.expected() >= fewest_for_wide) {
    Player<Wide>(pairing, group, queue).play_all();
  } else if (pairing.in_lanes()) {
    Player<Pack>(pairing, group, queue).play_all();
  } else {
    Player<float>(pairing, group, queue).play_all();
  }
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
