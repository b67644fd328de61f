#include "metahill/microbench/microbench.hpp"

#include <deque>
#include <numeric>

#include <benchmark/benchmark.h>

#include "metahill/check/partners.hpp"
#include "metahill/runner/array_learner.hpp"
#include "metahill/runner/batch.hpp"
#include "metahill/runner/play.hpp"

namespace metahill {
namespace {

class Collector final : public benchmark::BenchmarkReporter {
 public:
  explicit Collector(Timing& timing) : timing_(timing) {}

  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "stddev") timing_.spread = 1e9 * run.counters.at("seconds");
      if (run.aggregate_name != "median") continue;
      timing_.nanoseconds = 1e9 * run.counters.at("seconds");
      timing_.allocations = run.counters.at("allocations");
    }
  }

 private:
  Timing& timing_;
};

/// `pass` returns the steps that it took.
Timing timed(Timing timing, const BenchOptions& options, const std::function<double()>& pass) {
  const auto allocations = [&] {
    return options.allocations ? static_cast<double>(options.allocations())
                               : std::numeric_limits<double>::quiet_NaN();
  };
  const auto rounds = [&](benchmark::State& state) {
    double steps = 0;
    const double before = allocations();
    for ([[maybe_unused]] auto round : state) steps += pass();
    const double allocated = allocations() - before;
    state.counters["allocations"] = allocated / steps;
    state.counters["seconds"] = {steps, benchmark::Counter::kIsRate | benchmark::Counter::kInvert};
  };
  pass();  // warms up, and lets what it throws reach the caller
  benchmark::RegisterBenchmark("part", rounds)->MinTime(options.seconds)->Repetitions(5);
  Collector collector(timing);
  benchmark::RunSpecifiedBenchmarks(&collector, "part");
  benchmark::ClearRegisteredBenchmarks();
  return timing;
}

/// What the learner would be told while the baseline drives.
template <class R>
struct Recording final : Watcher<R> {
  struct Step {
    BasicPercept<R> percept, next;
    BasicFeedback<R> feedback;
  };

  void moved(Batch<R>& batch) override {
    if (lane_bits(!batch.percept().live) != 0) return;
    Step& step = steps.emplace_back(Step{batch.percept(), {}, batch.feedback()});
    if (step.feedback.next != nullptr) step.feedback.next = &(step.next = *step.feedback.next);
  }

  std::deque<Step> steps;
};

template <class R>
std::vector<Timing> time_parts(const Pairing& pairing, const BenchOptions& options) {
  constexpr std::size_t recorded_steps = 64;
  Pairing driven = pairing;
  if (const std::optional<Pairing> baseline = baseline_for(pairing.job, pairing.cache))
    driven.learner = baseline->learner;
  driven.job.steps = 0;
  driven.job.episodes = recorded_steps + 1;
  Recording<R> recording;
  Batch<R> batch(driven, 0, false, &recording);  // outlives the timing, as a game's percept points into it
  while (recording.steps.size() < recorded_steps) {
    for (int seed = 1; batch.has_room(); ++seed) batch.start({seed});
    batch.advance(1);
    std::ignore = batch.take_played();
  }

  const Mask<R> all(true);
  BasicRandom<R> random(1);
  std::vector<R> action(pairing.offer.action.size());
  const auto learner = make_learner<R>(pairing, 0);
  learner->begin_run(all, random);
  learner->begin_episode(all, recording.steps.front().percept, random);
  const auto steps = static_cast<double>(recording.steps.size() * lane_count<R>);
  const Timing act = timed({pairing.job.learner.type, "act", lane_count<R>}, options, [&] {
    for (const auto& step : recording.steps) learner->act(step.percept, action, random);
    return steps;
  });
  return {act, timed({pairing.job.learner.type, "learn", lane_count<R>}, options, [&] {
            for (const auto& step : recording.steps) learner->learn(step.percept, step.feedback, random);
            learner->end_episode(all, recording.steps.back().feedback);
            return steps;
          })};
}

}  // namespace

std::vector<Timing> microbench(const Job& job, const BenchOptions& options) {
  Pairing pairing(job);
  pairing.one_at_a_time = options.single;
  const bool in_lanes = pairing.in_lanes() && pairing.learner_has_lanes();
  const auto time = pairing.runs_wide() ? time_parts<Wide> : in_lanes ? time_parts<Pack> : time_parts<float>;
  std::vector<Timing> timings = time(pairing, options);

  // A learner of arrays refills no row, so one round shows its speed.
  const bool in_rows = array_factory(*pairing.learner) != nullptr;
  std::vector<int> seeds((in_rows || !pairing.in_lanes() ? 1 : 4) * most_lanes(pairing));
  std::iota(seeds.begin(), seeds.end(), 1);
  timings.push_back(
      timed({job.learner.type, "loop", in_rows ? most_lanes(pairing) : timings[0].lanes}, options, [&] {
        double steps = 0;
        for (const Run& run : play(pairing, seeds)) {
          if (run.status != Status::ok) throw std::runtime_error(run.message);
          steps += static_cast<double>(run.total_steps);
        }
        return steps;
      }));
  return timings;
}

}  // namespace metahill
