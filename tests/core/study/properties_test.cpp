#include <cstdlib>

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "metahill/results/codec.hpp"
#include "metahill/study/load.hpp"
#include "metahill/study/shard.hpp"

namespace metahill::testing {
namespace {

// The seed is fixed, unless RC_PARAMS gives another.
const int seeded = setenv("RC_PARAMS", "seed=1 max_success=300", 0);

TEST(Properties, ShardsTakeEachRunOnceAndAlikeManyOfThem) {
  EXPECT_TRUE(rc::check([] {
    const int tuned = *rc::gen::inRange(0, 4);
    Plan plan{.seeds = *rc::gen::inRange(1, 200), .cells = std::vector<Cell>(*rc::gen::inRange(4, 40))};
    for (int i = 0; i < tuned; ++i) plan.cells[i].tuning.emplace();
    const int count = *rc::gen::inRange(1, 12);
    std::vector<int> taken(plan.cells.size() * plan.seeds);
    for (int index = 1; index <= count; ++index) {
      const ShardSeeds share(plan, {index, count});
      for (std::size_t cell = 0; cell < plan.cells.size(); ++cell) {
        for (const int seed : share.seeds(cell)) ++taken[cell * plan.seeds + seed - 1];
        RC_ASSERT(plan.cells[cell].tuning ||
                  std::abs(std::ssize(share.seeds(cell)) - plan.seeds / count) <= 16);
      }
    }
    RC_ASSERT(std::ranges::count(taken, 1) == std::ssize(taken));
  }));
}

TEST(Properties, APackedRunComesBackWholeOrNotAtAll) {
  EXPECT_TRUE(rc::check([](const std::vector<std::uint32_t>& episodes, const std::vector<float>& state,
                           const std::string& message) {
    const Job job{.key = "key"};
    metahill::Run run{.seed = 3, .message = message, .state = state};
    for (const std::uint32_t packed : episodes) run.episodes.push_back({packed});
    PackedRun packed = pack(job, run);
    const auto back = unpack(job, packed, Detail::state);
    RC_ASSERT(back && back->episodes == run.episodes && back->state == state && back->message == message);
    packed.episodes[*rc::gen::inRange<std::size_t>(0, packed.episodes.size())] ^= 4;
    RC_ASSERT(!unpack(job, packed, Detail::state));
  }));
}

TEST(Properties, ANumberInAStudyKeepsItsValue) {
  EXPECT_TRUE(rc::check([] {
    const double rate = *rc::gen::inRange(0, 1'000'000'000) / 1e6;
    const std::string text = fmt::format(
        fmt::runtime(*rc::gen::element<std::string>("{}", "{:.17e}", "+{}", "'{}'", "0{}")), rate);
    const Plan plan =
        parse_study("{environments: landmark, learners: [{type: hebb, learning_rate: " + text + "}]}");
    RC_ASSERT(plan.cells[0].job.learner.parameters.at("learning_rate") == Value(rate));
  }));
}

}  // namespace
}  // namespace metahill::testing
