#include <numeric>

#include "bench/scratch.hpp"
#include "metahill/check/partners.hpp"
#include "metahill/runner/play.hpp"

namespace metahill {
namespace {

/// Useful steps a second through the runner's loop, on one core: idle lanes do not count, nor does practice.
/// With `oracle` or `random`, that is the cost of the runner and the world.
void whole_loop(benchmark::State& state, const Job& job) {
  const Pairing pairing(job);
  benchmark::DoNotOptimize(state_layout(pairing));  // prepares what the runs share
  std::vector<int> seeds(pairing.in_lanes() ? 128 : 2);
  std::iota(seeds.begin(), seeds.end(), 1);
  double steps = 0;
  for ([[maybe_unused]] auto round : state) {
    for (const Run& run : play(pairing, seeds)) steps += static_cast<double>(run.total_steps);
  }
  state.counters["rate"] = {steps, benchmark::Counter::kIsRate};
}

bool register_every_pair() {
  for (const auto& [world, type] : environment_types()) {
    const std::optional<Component> example = example_of(world);
    for (const auto& learner : learner_types()) {
      const Job job{example.value_or(Component{world}), {learner.first}, std::min(100, type.about.episodes)};
      if (!pairing_if_fit(job, nullptr)) continue;
      benchmark::RegisterBenchmark(("loop/" + world + "/" + learner.first).c_str(), whole_loop, job)
          ->Unit(benchmark::kMillisecond);
    }
  }
  return true;
}

const bool every_pair = register_every_pair();

}  // namespace
}  // namespace metahill
