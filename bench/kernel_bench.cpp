#include <numeric>

#include "bench/scratch.hpp"
#include "envs/table/matrix.hpp"
#include "envs/trunk/arm.hpp"
#include "learners/common/linear_units.hpp"
#include "learners/common/network_training.hpp"
#include "metahill/api/random.hpp"
#include "metahill/toolkit/practice_in_lanes.hpp"

namespace metahill {
namespace {

/// A network of 5 inputs and 12 outputs, for a pack of runs.
void network_pass(benchmark::State& state, bool backward) {
  const ForwardNetwork network(5, state.range(0), 12);
  std::vector<Pack> pose(5, 1.F);
  std::vector<Pack> x(12, 1.F);
  std::vector<Pack> slopes(5);
  for ([[maybe_unused]] auto iteration : state) {
    if (backward) network.backpropagate<Pack>(pose, std::span(x).first(10), slopes);
    if (!backward) network.forward<Pack>(pose, x);
    benchmark::DoNotOptimize(backward ? slopes.data() : x.data());
    benchmark::ClobberMemory();
  }
  set_rate(state, lane_count<Pack>);
}
BENCHMARK_CAPTURE(network_pass, forward, false)->Arg(60)->Arg(960);
BENCHMARK_CAPTURE(network_pass, backward, true)->Arg(60)->Arg(960);

void network_training(benchmark::State& state) {
  const Arm arm = Arm::chain(std::vector(5, 1.F), 0, pi);
  const Practice practice = practice_in_lanes(
      arm.body(1), [&](std::span<const Pack> pose, std::span<Pack> x) { arm.configure(pose, x); });
  for ([[maybe_unused]] auto iteration : state) {
    benchmark::DoNotOptimize(
        train_network(arm.body(1), practice, {static_cast<int>(state.range(0)), 32'000}));
  }
  set_rate(state, 32'000);
}
BENCHMARK(network_training)->Arg(60)->Arg(960)->Unit(benchmark::kMillisecond);

void kinematics(benchmark::State& state) {
  const Arm arm = Arm::chain(std::vector(state.range(0), 1.F), 0, pi);
  std::vector<Pack> pose(arm.joints(), 1.F);
  std::vector<Pack> x(2 * arm.joints() + 2);
  for ([[maybe_unused]] auto iteration : state) {
    arm.configure<Pack>(pose, x);
    benchmark::DoNotOptimize(x.data());
    benchmark::ClobberMemory();
  }
  set_rate(state, lane_count<Pack>);
}
BENCHMARK(kinematics)->Arg(3)->Arg(10);

/// Units by inputs; the rate is in weights.
void linear_units(benchmark::State& state) {
  LinearUnits layer(state.range(0), state.range(1));
  const std::vector<float> x(state.range(1), 1.F);
  for ([[maybe_unused]] auto iteration : state) layer.respond(x);
  set_rate(state, static_cast<double>(state.range(0) * state.range(1)));
}
BENCHMARK(linear_units)->Args({1, 101})->Args({10, 65})->Args({500, 500});

template <class R, bool Normal>
void random_stream(benchmark::State& state) {
  BasicRandom<R> random;
  for ([[maybe_unused]] auto iteration : state) {
    std::array<R, 2> drawn = Normal ? random.normal_pair() : std::array{random.uniform(), random.uniform()};
    benchmark::DoNotOptimize(drawn);
  }
  set_rate(state, 2 * lane_count<R>);
}
BENCHMARK_TEMPLATE(random_stream, float, false);
BENCHMARK_TEMPLATE(random_stream, Pack, false);
BENCHMARK_TEMPLATE(random_stream, Pack, true);
BENCHMARK_TEMPLATE(random_stream, Wide, true);

/// Independent multiply-adds: the core's arithmetic limit, in instructions a second.
void arithmetic_limit(benchmark::State& state) {
  Pack factor = 0.5F;
  benchmark::DoNotOptimize(factor);
  for ([[maybe_unused]] auto iteration : state) {
    std::array<Pack, 12> sums{1.F, 2.F, 3.F, 4.F, 5.F, 6.F};
    benchmark::DoNotOptimize(sums);
    for (int round = 0; round < 1000; ++round) {
#pragma GCC unroll 12
      for (Pack& sum : sums) sum = fma(sum, factor, factor);
    }
    Pack total = 0.F;
    for (const Pack sum : sums) total += sum;
    benchmark::DoNotOptimize(total);
  }
  set_rate(state, 12'000);
}
BENCHMARK(arithmetic_limit);

/// Rows of a large table, fetched ahead in shuffled order and merely touched: the memory's limit, in rows a
/// second.
void memory_limit(benchmark::State& state) {
  constexpr std::size_t rows = 200'000;
  constexpr std::size_t columns = 100;
  constexpr std::size_t ahead = 16;
  constexpr std::size_t floats_in_a_line = 16;
  table::Matrix matrix(rows, columns);
  while (!matrix.full()) std::ranges::fill(matrix.add_row(), 1.F);
  std::vector<std::uint32_t> order(rows);
  std::iota(order.begin(), order.end(), 0);
  Random(1).shuffle(order);
  for ([[maybe_unused]] auto iteration : state) {
    for (std::size_t i = ahead; i < rows; ++i) {
      const float* coming = matrix.row(order[i]).data();
      const float* present = matrix.row(order[i - ahead]).data();
      for (std::size_t at = 0; at < columns; at += floats_in_a_line) {
        __builtin_prefetch(coming + at);
        benchmark::DoNotOptimize(bits_of(present[at]) + 1);
      }
    }
  }
  set_rate(state, rows - ahead);
}
BENCHMARK(memory_limit)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace metahill
