#include <gtest/gtest.h>

#include "metahill/check/partners.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

/// The rows for act, learn and the whole loop.
nlohmann::json bench_rows(Texts arguments) {
  arguments.insert(arguments.begin(), {"bench", "--json", "--seconds", "0.0001", "--episodes", "1"});
  return nlohmann::json::parse(Sandbox().output(arguments));
}

#if !defined(METAHILL_SANITIZED)  // a sanitizer brings an allocator of its own
TEST(Bench, CountsNoAllocationInAnyFormOfABuiltIn) {
  for (const auto& [name, type] : learner_types()) {
    for (const auto& form : type.forms) {
      const auto fits = [&, learner = name](const auto& world) {
        const std::optional<Pairing> pairing =
            pairing_if_fit({example_of(world.first).value_or(Component{world.first}), {learner}}, nullptr);
        return pairing && pairing->learner == form;
      };
      const auto world = std::ranges::find_if(environment_types(), fits);
      ASSERT_NE(world, environment_types().end()) << name;
      const nlohmann::json rows = bench_rows({name, "--env", world->first});
      // The few that remain are the benchmark library's own.
      EXPECT_LT(rows[0]["allocations_per_step"], 0.1) << name << " on " << world->first;
      EXPECT_LT(rows[1]["allocations_per_step"], 0.1) << name << " on " << world->first;
    }
  }
}

TEST(Bench, CountsTheAllocationOfALearnerThatMakesOne) {
  const nlohmann::json rows =
      bench_rows({"faulty", "--env", "landmark", "--plugin", faulty_plugin(), "--set", "fault=allocates"});
  EXPECT_NEAR(rows[0]["allocations_per_step"], 1, 0.1);
}
#endif

TEST(Bench, TimesEachPart) {
  const nlohmann::json rows = bench_rows({"hebb", "--env", "landmark"});
  ASSERT_EQ(rows.size(), 3);
  for (const auto& row : rows) EXPECT_GT(row["ns_per_step"], 0);
}

}  // namespace
}  // namespace metahill::testing
