#include "metahill/study/tuning.hpp"

#include <cmath>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "metahill/api/random.hpp"
#include "metahill/prose/tuning_notes.hpp"
#include "tests/core/study/studies.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// The steps that a run takes, from the learner's parameters and a normal value of its own.
using Steps = std::function<double(const Parameters&, double noise)>;

/// Tunes the study's first learner on made-up scores.
Tuning tuned(const std::string& study, const Steps& steps) {
  Plan plan = parse_study(study);
  Cell& cell = plan.cells[0];
  const auto scores_of = [&](const Candidate& candidate) {
    Scores scores;
    Random random(mix({plan.seed, std::hash<std::string>()(label_of(candidate.values))}));
    for (int seed = 1; seed <= candidate.seeds; ++seed) {
      if (std::isnan(scores.values.emplace_back(steps(candidate.trial.learner.parameters, random.normal()))))
        scores.fault = "it diverged";
    }
    return scores;
  };
  while (!cell.tuning->decided) advance_tuning(cell, scores_of, plan.cache);
  EXPECT_EQ(cell.job.key,
            cell.tuning->winner ? cell.tuning->candidates[*cell.tuning->winner].reported.key : "");
  return *cell.tuning;
}

std::string twiddler(const std::string& values) {
  return with_learner("{type: run-and-twiddle, persistence: {tune: " + values + "}}");
}

std::string winner_of(const Tuning& tuning) {
  return label_of(tuning.candidates.at(tuning.winner.value()).values);
}

std::int64_t runs_of(const Tuning& tuning) {
  std::int64_t runs = 0;
  for (const Candidate& candidate : tuning.candidates) runs += candidate.seeds;
  return runs;
}

TEST(Tuning, TheDefaultsCompeteOnAGrid) {
  const Tuning tuning = tuned(twiddler("[0.1, 0.2]"), [](const Parameters& values, double noise) {
    return noise - 10 * values.real("persistence");
  });
  EXPECT_EQ(tuning.candidates.size(), 3);
  EXPECT_EQ(tuning.winner, 2);
  EXPECT_EQ(runs_of(tuning), most_tuning_runs(tuning));
  EXPECT_THAT(tuning_notes(tuning), ElementsAre(HasSubstr("kept the defaults")));
}

TEST(Tuning, ABudgetGivesSoManyCandidatesAndTheLeadersMostSeeds) {
  const auto bowl = [](const Parameters& values, double noise) {
    return std::abs(std::log(values.real("gain") / 30)) + 5 * std::abs(values.real("eta") - 0.2) +
           0.3 * noise;
  };
  const Tuning tuning = tuned("tuning: {budget: 30}\n" + with_learner("{type: alvis, tune: all}"), bowl);
  std::set<std::string> keys;
  std::multiset<int> seeds;
  for (const Candidate& candidate : tuning.candidates) {
    keys.insert(candidate.trial.key);
    seeds.insert(candidate.seeds);
  }
  EXPECT_EQ(keys.size(), 30);
  EXPECT_EQ(seeds.count(8), 22);
  EXPECT_EQ(runs_of(tuning), 600);
  EXPECT_EQ(tuning.candidates[*tuning.winner].seeds, *seeds.rbegin());
  EXPECT_EQ(tuning.candidates[*tuning.defaults].seeds, *seeds.rbegin());
  EXPECT_LT(bowl(tuning.candidates[*tuning.winner].reported.learner.parameters, 0), 0.5);
}

TEST(Tuning, NeverSpendsMoreThanItsBudget) {
  for (const int budget : {2, 3, 7, 50}) {
    for (const int seeds : {1, 2, 5}) {
      const Tuning tuning =
          tuned(fmt::format("tuning: {{budget: {}, seeds: {}}}\n", budget, seeds) + twiddler("auto"),
                [](const Parameters& /*values*/, double noise) { return noise; });
      EXPECT_EQ(tuning.candidates.size(), budget);
      EXPECT_LE(runs_of(tuning), budget * seeds);
    }
  }
}

TEST(Tuning, LuckSeldomBeatsTheDefaults) {
  int replaced = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const Tuning tuning = tuned(fmt::format("seed: {}\ntuning: {{budget: 30}}\n", seed) + twiddler("auto"),
                                [](const Parameters& /*values*/, double noise) { return noise; });
    replaced += tuning.winner == tuning.defaults ? 0 : 1;
  }
  EXPECT_LE(replaced, 8);
}

TEST(Tuning, ALeaderThatFailsOnLaterSeedsCannotWin) {
  const Tuning tuning = tuned("tuning: {seeds: 2}\n" + twiddler("[0.1, 0.2]"),
                              [calls = 0](const Parameters& values, double /*noise*/) mutable {
                                const float persistence = values.real("persistence");
                                return persistence == 0.1F && ++calls > 2 ? std::nan("") : persistence;
                              });
  EXPECT_EQ(winner_of(tuning), "persistence=0.2");
}

TEST(Tuning, TheRunnerUpStandsInForAFinalistThatFails) {
  // The first stage has 20 seeds, the second 33 and the last 53; each stage asks for all of a candidate's
  // scores.
  const Tuning tuning =
      tuned(twiddler("[0.1, 0.2]"), [calls = 0](const Parameters& values, double /*noise*/) mutable {
        const float persistence = values.real("persistence");
        return persistence == 0.1F && ++calls > 20 + 33 ? std::nan("") : persistence;
      });
  EXPECT_EQ(winner_of(tuning), "persistence=0.2");
  EXPECT_EQ(tuning.candidates[1].seeds, 33);
}

TEST(Tuning, OnATableTakesWholeRoundsOfFoldsAndRowsOfItsOwn) {
  const Plan plan = parse_study(
      "seeds: 8\ntuning: {budget: 30}\nlearners: [{type: adaline, tune: all}, random]\n"
      "environments: {type: table, file: data/pebbles.csv, label: rock, ignore: id, folds: 7}",
      source_path("studies/s.yaml"));
  EXPECT_EQ(plan.seeds, 14);
  EXPECT_EQ(plan.cells[0].tuning->seeds, 21);
  EXPECT_EQ(plan.cells[0].tuning->candidates[0].seeds, 14);
  EXPECT_THAT(plan.warnings, ElementsAre(HasSubstr("from 20 to 21"), HasSubstr("from 8 to 14")));
  EXPECT_GT(plan.cells[1].job.environment.parameters.real("tuning_rows"), 0);
  EXPECT_EQ(plan.cells[1].job.environment.parameters.values, plan.cells[0].job.environment.parameters.values);
}

TEST(Tuning, SaysWhenAllTieOrAllFail) {
  const auto always = [](double score) {
    return [=](const Parameters& /*values*/, double /*noise*/) { return score; };
  };
  EXPECT_THAT(tuning_notes(tuned(twiddler("[0.1, 0.2]"), always(3))),
              ElementsAre(AllOf(HasSubstr("All 3 settings tied"), HasSubstr("the defaults"))));
  EXPECT_THAT(tuning_notes(tuned(twiddler("[0.1, 0.2]"), always(std::nan("")))),
              ElementsAre(AllOf(HasSubstr("No setting won"), HasSubstr("it diverged"))));
}

TEST(Tuning, TellsAnEdgeFromALimit) {
  const auto notes = [](const std::string& values, double best) {
    return tuning_notes(tuned(twiddler(values), [=](const Parameters& own, double /*noise*/) {
      return std::abs(own.real("persistence") - best);
    }));
  };
  EXPECT_THAT(notes("[0.1, 0.2]", 0),
              ElementsAre(HasSubstr("Tuned to persistence=0.1"), HasSubstr("may lie beyond")));
  EXPECT_THAT(notes("[0, 0.2]", 0),
              ElementsAre(HasSubstr("persistence=0:"), HasSubstr("lowest that is allowed")));
  EXPECT_EQ(notes("[0.1, 0.2]", 0.2).size(), 1);  // the default lies beyond, and did worse
}

TEST(Tuning, PointsOutUnequalBudgets) {
  const std::string study =
      "environments: landmark\nlearners: [{type: hebb, noise: {tune: auto}}, barto-sutton, random, {type: "
      "perceptron, noise: {tune: [3]}}]\n";
  EXPECT_THAT(unequal_budgets(parse_study(study), 0),
              HasSubstr("settings for hebb; 2 for perceptron; none for barto-sutton."));
  EXPECT_THAT(unequal_budgets(parse_study(study + "tuning: {budget: 9}"), 0),
              HasSubstr("9 settings for hebb, perceptron; none"));
  EXPECT_THAT(unequal_budgets(parse_study(study + "tuning: {tune: all}"), 0), IsEmpty());
}

TEST(Tuning, EvaluatesTrialsOnlyIfThatDecides) {
  const auto first = [](const std::string& metric) {
    return parse_study("evaluation: {every: 100}\ntuning: {metric: " + metric + "}\n" + twiddler("auto"))
        .cells[0]
        .tuning->candidates[0];
  };
  EXPECT_FALSE(first("steps").trial.evaluation.wanted());
  EXPECT_TRUE(first("steps").reported.evaluation.wanted());
  EXPECT_TRUE(first("evaluated_steps").trial.evaluation.wanted());
}

TEST(Tuning, AllLeavesGivenValuesAlone) {
  const Plan plan =
      parse_study("tuning: {tune: all}\n" +
                  with_learner("{type: alvis, gain: 2, eta: {sweep: [0.1]}}\n  - {type: hebb, tune: none}"));
  EXPECT_EQ(plan.cells[0].tuning->budget, 30);
  EXPECT_THAT(label_of(plan.cells[0].tuning->candidates[0].values),
              AllOf(HasSubstr("p_plus"), Not(HasSubstr("gain")), Not(HasSubstr("eta"))));
  EXPECT_FALSE(plan.cells[1].tuning);
  EXPECT_THAT(complaint(with_learner("{type: random, tune: all}")),
              HasSubstr("no parameter left that is worth tuning"));
  EXPECT_THAT(parse_study("tuning: {budget: 5}\n" + with_learner("hebb")).warnings,
              ElementsAre(HasSubstr("no learner is tuned")));
}

}  // namespace
}  // namespace metahill::testing
