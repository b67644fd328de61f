#include <benchmark/benchmark.h>

#include "envs/checkers/game.hpp"
#include "metahill/toolkit/game_search.hpp"

namespace metahill::checkers {
namespace {

benchmark::Counter per_second(std::uint64_t total) {
  return {static_cast<double>(total), benchmark::Counter::kIsRate};
}

/// Depth 11 from the first position, with no hashing.
void checkers_perft(benchmark::State& state, Counting counting) {
  constexpr std::uint64_t published = 85'242'128;
  for ([[maybe_unused]] auto iteration : state) {
    if (perft(first_position, 11, counting) != published) state.SkipWithError("the count is wrong");
  }
  state.counters["leaves"] = per_second(published * state.iterations());
}
BENCHMARK_CAPTURE(checkers_perft, bulk, Counting::bulk)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(checkers_perft, each_leaf, Counting::each_leaf)->Unit(benchmark::kMillisecond);

/// Twenty games at depth 4 that weigh the first so many terms. `signature` counts their nodes: a change that
/// only speeds things up leaves it alone.
void checkers_search(benchmark::State& state) {
  LinearEvaluation evaluation{.terms = (TermSet{1} << state.range(0)) - 1};
  evaluation.weights.fill(1.0F / 64);
  Game game;
  std::uint64_t nodes = 0;
  for ([[maybe_unused]] auto iteration : state) {
    nodes = 0;
    for (int games = 0; games < 20; ++games) {
      for (game.restart(first_position); game.ending() == Ending::none;) {
        const SearchResult found = search(game, evaluation, 4, nodes);
        nodes += found.nodes;
        game.play(found.move);
      }
    }
  }
  state.counters["nodes"] = per_second(nodes * state.iterations());
  state.counters["signature"] = static_cast<double>(nodes);
}
BENCHMARK(checkers_search)->ArgName("terms")->Arg(0)->Arg(16)->Arg(38)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace metahill::checkers
