// Our side of each job in peers/. compare.py runs them beside the peers.
#include <cstdlib>

#include "bench/scratch.hpp"
#include "envs/table/table.hpp"
#include "learners/alvis/inverse_kinematics.hpp"
#include "learners/common/network_training.hpp"
#include "metahill/api/random.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/runner/run_study.hpp"
#include "metahill/stats/job_summary.hpp"
#include "metahill/study/load.hpp"

namespace metahill {
namespace {

/// compare.py says what to work on.
std::string given(benchmark::State& state) {
  const char* value = std::getenv("METAHILL_BENCH_INPUT");
  if (value == nullptr) state.SkipWithError("run it through bench/compare");
  return value == nullptr ? "" : value;
}

/// Through the runner, into a results file. Like the peers' time, it leaves out the network and reading a
/// table.
void study(benchmark::State& state) {
  const std::string text = given(state);
  if (text.empty()) return;
  const Plan plan = parse_study(text);
  const Job& job = plan.cells[0].job;
  benchmark::DoNotOptimize(state_layout(Pairing(job, plan.cache)));
  const Scratch scratch;
  std::filesystem::path folder;
  int round = 0;
  for ([[maybe_unused]] auto iteration : state)
    run_study(plan, folder = scratch.path / std::to_string(++round), {.threads = 1});
  const Results results(folder);
  double steps = 0;
  results.for_each_run(job, plan.seeds, Detail::metrics,
                       [&](const Run& run) { steps += static_cast<double>(run.total_steps); });
  set_rate(state, steps);
  state.counters["check"] = JobSummary(results, job, plan.seeds).means[job.index_of(job.headline)].value;
}
BENCHMARK(study)->UseRealTime()->Unit(benchmark::kMillisecond);

World trunk_world() { return Pairing({{"trunk"}, {"random"}}).world; }

/// The tips of random postures.
void draw_postures(const World& world, int count,
                   const std::function<void(std::span<const Pack>, std::span<const Pack>)>& use) {
  const Body& body = world.offer.body;
  BasicRandom<Pack> random(99);
  std::vector<Pack> pose(body.low.size());
  std::vector<Pack> x(body.configuration.size());
  for (int drawn = 0; drawn < count; drawn += lane_count<Pack>) {
    random.fill_uniform(pose, body.low[0], body.high[0]);
    world.practice(pose, x);
    use(pose, x);
  }
}

void w2(benchmark::State& state) {
  constexpr int tested = 10'000;
  const World world = trunk_world();
  std::vector<ForwardNetwork> networks;
  for ([[maybe_unused]] auto iteration : state)
    networks.push_back(train_network(world.offer.body, world.practice, {.seed = networks.size()}));
  std::vector<double> errors;
  for (const ForwardNetwork& network : networks) {
    double squares = 0;
    std::vector<Pack> guess(network.outputs);
    draw_postures(world, tested, [&](auto pose, auto x) {
      network.forward<Pack>(pose, guess);
      const Pack miss = squared_distance<Pack>(x.first(2), guess);
      for (int lane = 0; lane < lane_count<Pack>; ++lane) squares += in_lane(miss, lane);
    });
    errors.push_back(std::sqrt(squares / tested));
  }
  set_rate(state, 1e6);
  state.counters["check"] = median(errors);
}
BENCHMARK(w2)->UseRealTime()->Unit(benchmark::kMillisecond);

void w4_read(benchmark::State& state) {
  const std::string file = given(state);
  if (file.empty()) return;
  for ([[maybe_unused]] auto iteration : state)
    state.counters["check"] = static_cast<double>(table::read_table(file, {.label = "label"}).rows());
  set_rate(state, static_cast<double>(std::filesystem::file_size(file)));
}
BENCHMARK(w4_read)->UseRealTime()->Unit(benchmark::kMillisecond);

void w5(benchmark::State& state) {
  constexpr int count = 10'000;
  const World world = trunk_world();
  const ForwardNetwork network = train_network(world.offer.body, world.practice, {});
  std::vector<float> targets;
  draw_postures(world, count, [&](auto /*pose*/, auto x) {
    for (int lane = 0; lane < lane_count<Pack>; ++lane)
      targets.insert(targets.end(), {in_lane(x[0], lane), in_lane(x[1], lane)});
  });
  for ([[maybe_unused]] auto iteration : state) {
    const std::vector<IkAnswer> answers =
        InverseKinematics(world.offer.body, world.practice, network).solve(targets, 2, {});
    state.counters["check"] =
        static_cast<double>(std::ranges::count(answers, IkAnswer::Ending::solved, &IkAnswer::ending)) / count;
  }
  set_rate(state, count);
}
BENCHMARK(w5)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace metahill
