#include "metahill/study/resolved.hpp"

#include <gmock/gmock.h>

#include "tests/core/study/studies.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

Texts trial_keys(const Plan& plan) {
  Texts keys;
  for (const Cell& cell : plan.cells) {
    keys.push_back(cell.job.key);
    if (!cell.tuning) continue;
    keys.push_back(cell.tuning->metric + std::to_string(cell.tuning->budget));
    for (const Candidate& candidate : cell.tuning->candidates)
      keys.push_back(candidate.trial.key + std::to_string(candidate.seeds));
  }
  return keys;
}

TEST(ResolvedStudy, QuotesWhatAnotherReaderWouldNotTakeForText) {
  for (const std::string name : {"no", "True", "3", "1e3", "2024-01-31", "~", "why?"})
    EXPECT_THAT(resolved_yaml(parse_study(with_learner("{type: random, name: '" + name + "'}"))),
                HasSubstr("name: \"" + name + "\"\n"));
}

TEST(ResolvedStudy, WithItsGridsTriesTheSameCandidates) {
  for (const char* tuning : {"{seeds: 3, metric: steps}", "{budget: 12}", "{tune: all}"}) {
    const Plan plan = parse_study(
        std::string("tuning: ") + tuning +
        "\nenvironments: [trunk, landmark]\nlearners:\n"
        "  - {type: alvis, gain: {tune: auto}, dont_be_units: {tune: {from: 1, to: 5, step: 2}}}\n"
        "  - {type: hebb, noise: {tune: [1, 2], zip: a}, learning_rate: {tune: [3, 4], zip: a}, features: "
        "{tune: auto}}\n");
    const Plan again = parse_study(resolved_yaml(plan, Tuned::grids));
    EXPECT_EQ(trial_keys(again), trial_keys(plan)) << tuning;
    EXPECT_EQ(again.warnings, Texts());
  }
}

}  // namespace
}  // namespace metahill::testing
