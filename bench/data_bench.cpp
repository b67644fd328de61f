#include <fmt/format.h>

#include "bench/scratch.hpp"
#include "envs/checkers/pdn.hpp"
#include "envs/table/table.hpp"
#include "metahill/api/random.hpp"
#include "metahill/results/store.hpp"
#include "metahill/stats/comparison.hpp"
#include "metahill/study/load.hpp"
#include "metahill/support/files.hpp"

namespace metahill {
namespace {

/// Episodes a second, for 100 runs of so many episodes in one commit.
void storing(benchmark::State& state) {
  const Plan plan = parse_study("{environments: landmark, learners: random}");
  const Job& job = plan.cells[0].job;
  const Scratch scratch;
  Store store(scratch.path, plan);
  Run run{.episodes = std::vector(state.range(0), Episode::of(6, Outcome::success))};
  for ([[maybe_unused]] auto iteration : state) {
    for (run.seed = 1; run.seed <= 100; ++run.seed) store->put_run(job, pack(job, run));
    store->commit();
  }
  set_rate(state, 100.0 * static_cast<double>(state.range(0)));
}
BENCHMARK(storing)->Arg(500)->Arg(100'000)->UseRealTime()->Unit(benchmark::kMillisecond);

void paired_comparison(benchmark::State& state) {
  Random random;
  Sample a;
  Sample b;
  for (int seed = 1; seed <= state.range(0); ++seed) {
    a.add(seed, random.normal());
    b.add(seed, random.normal());
  }
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(compare(a, {}, b, {}));
}
BENCHMARK(paired_comparison)->Arg(20)->Arg(50)->Arg(5000)->Unit(benchmark::kMicrosecond);

/// Values a second, for a curve of 500 points over so many runs.
void intervals_on_a_curve(benchmark::State& state) {
  Random random;
  std::vector<double> values(500 * state.range(0));
  for (double& value : values) value = random.normal();
  for ([[maybe_unused]] auto iteration : state) {
    std::vector points(500, RunningMean({}));
    for (std::size_t i = 0; i < values.size(); ++i)
      points[i % 500].add(static_cast<int>(i / 500) + 1, values[i]);
    for (const RunningMean& point : points) benchmark::DoNotOptimize(point.estimate({}, {}));
  }
  set_rate(state, static_cast<double>(values.size()));
}
BENCHMARK(intervals_on_a_curve)->Arg(100)->Unit(benchmark::kMicrosecond);

void read_study(benchmark::State& state) {
  const std::string study = fmt::format(
      "{{environments: trunk, learners: {{type: hebb, noise: {{sweep: {{from: 0, to: 1, count: {}}}}}}}}}",
      state.range(0));
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(parse_study(study));
}
BENCHMARK(read_study)->Arg(2)->Arg(1000)->Unit(benchmark::kMillisecond);

/// Bytes a second. `line` takes two numbers and a class.
void read_rows(benchmark::State& state, const char* head, const char* line) {
  const Scratch scratch;
  Random random;
  std::string text = head;
  for (int row = 0; row < state.range(0); ++row)
    text += fmt::format(fmt::runtime(line), random.normal(), random.normal(), row % 2);
  write_file(scratch.path / "table", text);
  const table::ReadOptions options{.label = text.starts_with('a') ? "c" : ""};
  for ([[maybe_unused]] auto iteration : state)
    benchmark::DoNotOptimize(table::read_table(scratch.path / "table", options));
  set_rate(state, static_cast<double>(text.size()));
}
BENCHMARK_CAPTURE(read_rows, csv, "a,b,c\n", "{},{},{}\n")->Arg(100)->Arg(100'000);
BENCHMARK_CAPTURE(read_rows, arff,
                  "@relation r\n@attribute a real\n@attribute b real\n@attribute c {0,1}\n@data\n",
                  "{},{},{}\n")
    ->Arg(100)
    ->Arg(100'000);
BENCHMARK_CAPTURE(read_rows, libsvm, "", "{2} 1:{0} 2:{1}\n")->Arg(100)->Arg(100'000);

void read_games(benchmark::State& state) {
  Random random;
  std::string text;
  checkers::Game game;
  for (int count = 0; count < state.range(0); ++count) {
    for (game.restart(checkers::first_position); game.ending() == checkers::Ending::none;)
      game.play(static_cast<int>(random.index(game.count_moves())));
    text += pdn_text(game, {});
  }
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(checkers::parse_pdn(text, "games"));
  set_rate(state, static_cast<double>(text.size()));
}
BENCHMARK(read_games)->Arg(1)->Arg(2000);

}  // namespace
}  // namespace metahill
