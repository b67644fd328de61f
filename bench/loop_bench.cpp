#include <numeric>

#include <benchmark/benchmark.h>

#include "metahill/runner/play.hpp"

namespace metahill {
namespace {

/// Useful steps a second through the runner's loop, on one core: idle lanes do not count, nor does practice.
void whole_loop(benchmark::State& state, const Job& job) {
  const Pairing pairing(job);
  benchmark::DoNotOptimize(state_layout(pairing));  // prepares what the runs share
  std::vector<int> seeds(state.range(0));
  std::iota(seeds.begin(), seeds.end(), 1);
  double steps = 0;
  for ([[maybe_unused]] auto round : state) {
    for (const Run& run : play(pairing, seeds)) steps += static_cast<double>(run.total_steps);
  }
  state.counters["steps"] = {steps, benchmark::Counter::kIsRate};
  state.counters["steps_per_episode"] =
      steps / static_cast<double>(state.iterations() * state.range(0) * job.episodes);
}

const Job alvis_at_the_peers_settings{{"trunk"},
                                      {"alvis", {{{"gain", 0.5}, {"eta", 0.2}, {"p_minus", 0.002}}}}};

BENCHMARK_CAPTURE(whole_loop, alvis_trunk, alvis_at_the_peers_settings)
    ->Arg(75)
    ->Arg(1024)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(whole_loop, barto_sutton_landmark, Job{{"landmark"}, {"barto-sutton"}})
    ->Arg(50)
    ->Arg(16384)
    ->Unit(benchmark::kMillisecond);
// With next to no learner, this is the cost of the runner and the world.
BENCHMARK_CAPTURE(whole_loop, oracle_landmark, Job{{"landmark"}, {"oracle"}})
    ->Arg(1024)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace metahill
