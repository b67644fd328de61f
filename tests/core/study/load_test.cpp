#include "metahill/study/load.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "metahill/study/plan_json.hpp"
#include "metahill/study/resolved.hpp"
#include "tests/core/study/studies.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

Texts learner_names(const std::string& learner) {
  return names_in(parse_study(with_learner(learner)).learners);
}

TEST(Load, ListsEveryMistakeWithItsLineAndMend) {
  EXPECT_THAT(complaint("seeds: 0\nseeds: 2\nenvironments: [trunc, {type: trunk, targets: [[9, 9]]}]\n"
                        "learners:\n  - {type: alvis, gian: 1}\n  - {type: hebb, noise: loud}\n"),
              AllOf(HasSubstr("s.yaml:1: seeds: '0' will not do; give a whole number from 1"),
                    HasSubstr("s.yaml:2: seeds: this key is repeated"),
                    HasSubstr("s.yaml:3: environments: unknown environment 'trunc'; did you mean 'trunk'"),
                    HasSubstr("s.yaml:3: targets: the target [9, 9] is out of the arm's reach"),
                    HasSubstr("s.yaml:5: gian: unknown key; did you mean 'gain'"),
                    HasSubstr("s.yaml:6: noise: 'loud' will not do")));
}

TEST(Load, NamesTheMissingChannel) {
  EXPECT_THAT(complaint("environments: [plant]\nlearners: [alvis]"),
              AllOf(HasSubstr("s.yaml:2"), HasSubstr("'body'"), HasSubstr("only")));
}

TEST(Load, ScalarsAreReadByTheirDeclaredType) {
  const Plan plan =
      parse_study("name: no\nseeds: 010\n" + with_learner("{type: alvis, name: 23e2345, gain: 1e-3}"));
  EXPECT_EQ(plan.name, "no");
  EXPECT_EQ(plan.seeds, 10);
  EXPECT_EQ(plan.learners[0].name, "23e2345");
  EXPECT_EQ(plan.cells[0].job.learner.parameters.real("gain"), 1e-3F);
}

TEST(Load, OwnKeysWinOverMergedOnes) {
  const Plan plan =
      parse_study("x-base: &base {type: alvis, gain: 2, eta: 0.5}\n" + with_learner("{gain: 3, <<: *base}"));
  EXPECT_EQ(plan.cells[0].job.learner.parameters.real("gain"), 3);
  EXPECT_EQ(plan.cells[0].job.learner.parameters.real("eta"), 0.5);
}

TEST(Load, SlipsOfTypingAreNamed) {
  EXPECT_THAT(complaint(with_learner("random") + "name: \"open\nseeds: 5\n"),
              HasSubstr("s.yaml:4: cannot read the YAML: this quote is not closed"));
  EXPECT_THAT(complaint("environments: [trunk]\nlearners:\n\t- random\n"),
              HasSubstr("Line 3 is indented with a tab"));
  EXPECT_THAT(complaint("```yaml\n" + with_learner("random") + "```\n"),
              HasSubstr("Line 1 is a Markdown fence"));
  EXPECT_THAT(complaint("seeds:\u00A05\n" + with_learner("random")),
              HasSubstr("Line 1 has a no-break space"));
  EXPECT_THAT(complaint(with_learner("random") + "title:\n"), HasSubstr("or leave the key out"));
  EXPECT_THAT(complaint(with_learner("{type: alvis, gain: 0,5}")), HasSubstr("decimals with a point"));
  EXPECT_THAT(complaint(with_learner("{type: alvis, gain: [1, 2]}")), HasSubstr("{sweep: [...]}"));
  EXPECT_THAT(complaint(with_learner("random") + "---\nseeds: 3\n"), HasSubstr("second document"));
  EXPECT_THAT(complaint(","), HasSubstr("a study is a map"));
}

TEST(Load, RefusesWhatIsPastALimit) {
  std::string bomb = "x-0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
  for (int i = 1; i < 12; ++i)
    bomb += fmt::format("x-{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
  const std::string wide = "{sweep: {from: 0, to: 1, count: 1000}}";
  for (const std::string& study :
       {bomb, std::string(100, '[') + std::string(100, ']'), std::string(2'000'000, '#'),
        with_learner(fmt::format("{{type: alvis, gain: {0}, eta: {0}}}", wide)),
        "seeds: 1000000\nepisodes: 1000000\n" + with_learner("random")}) {
    EXPECT_THAT(complaint(study), HasSubstr("limit")) << study.substr(0, 80);
  }
  EXPECT_THAT(complaint("a: &a [*a]"), HasSubstr("inside its own anchor"));
}

TEST(Sweeps, GiveReadableNames) {
  EXPECT_THAT(learner_names("{type: alvis, eta: {sweep: {from: 0.1, to: 0.3, step: 0.1}}}"),
              ElementsAre("alvis[eta=0.1]", "alvis[eta=0.2]", "alvis[eta=0.3]"));
  EXPECT_THAT(learner_names("{type: alvis, name: a, gain: {sweep: {from: 1, to: 10, count: 3, scale: log}}}"),
              ElementsAre("a[gain=1]", "a[gain=3.162]", "a[gain=10]"));
  EXPECT_THAT(learner_names(
                  "{type: alvis, name: a, gain: {sweep: [1, 2], zip: z}, eta: {sweep: [0.1, 0.2], zip: z}}"),
              ElementsAre("a[gain=1,eta=0.1]", "a[gain=2,eta=0.2]"));
  EXPECT_EQ(learner_names("{type: alvis, gain: {sweep: [1, 2, 3]}, eta: {sweep: [0.1, 0.2]}}").size(), 6);
  EXPECT_THAT(
      complaint(with_learner("{type: alvis, gain: {sweep: [1], zip: z}, eta: {sweep: [0.1, 0.2], zip: z}}")),
      HasSubstr("has 2 values"));
}

TEST(Load, ValuesComeFromTheEnvironmentThenTheStudyThenPresets) {
  const Plan plan = parse_study(
      "environments: [trunk, landmark, pincer]\nlearners:\n"
      "  - {type: barto-sutton, noise: 0.3, only: [trunk, landmark], per_environment: {trunk: {noise: "
      "0.2}}}\n  - hebb");
  EXPECT_EQ(plan.cells[0].job.learner.parameters.real("noise"), 0.2F);
  EXPECT_EQ(plan.cells[2].job.learner.parameters.real("noise"), 0.3F);
  EXPECT_EQ(plan.cells[0].job.learner.parameters.real("weight_bound"), 0.02F);
  EXPECT_FALSE(plan.cells[4].applicable);
  EXPECT_FALSE(plan.cells[1].untuned);
  EXPECT_TRUE(plan.cells[5].untuned);
}

TEST(Overrides, ReachAnyKey) {
  const Plan plan = parse_study(with_learner("alvis"), "s.yaml",
                                {"seeds=3", "alvis.gain={sweep: [1, 2]}", "environments.trunk.max_steps=9"});
  EXPECT_EQ(plan.seeds, 3);
  EXPECT_EQ(plan.learners.size(), 2);
  EXPECT_EQ(plan.cells[0].job.environment.parameters.integer("max_steps"), 9);
  EXPECT_THAT(complaint(with_learner("alvis"), {"alvs.gain=1"}), HasSubstr("did you mean 'alvis'"));
  EXPECT_THAT(complaint(with_learner("alvis"), {"alvis.gain=-1"}),
              HasSubstr("--set: gain: '-1' will not do"));
}

TEST(Identity, FollowsValuesAndContentButNotNames) {
  const auto key = [](const std::string& learner) {
    return parse_study(with_learner(learner)).cells[0].job.key;
  };
  EXPECT_EQ(key("hebb"), key("{type: hebb, name: other, learning_rate: 0.00060}"));
  EXPECT_NE(key("hebb"), key("{type: hebb, learning_rate: 0.21}"));

  const Sandbox box;
  const auto table_key = [&](const std::string& name, const std::string& rows) {
    return parse_study("{environments: [{type: table, file: " + box.write(name, rows).string() +
                       "}], learners: [hebb]}")
        .cells[0]
        .job.key;
  };
  const std::string rows = "x,c\n0.5,a\n1.5,a\n2.5,b\n3.5,b\n";
  EXPECT_EQ(table_key("one.csv", rows), table_key("two.csv", rows));
  EXPECT_NE(table_key("one.csv", rows), table_key("one.csv", rows + "4.5,b\n"));
}

TEST(Plans, SurviveStoringAndResolving) {
  for (const char* name : {"studies/tuning.yaml", "studies/sweep.yaml", "studies/table.yaml",
                           "studies/papers/ackley/mechanisms.yaml"}) {
    const Plan plan = load_study(source_path(name));
    EXPECT_EQ(to_json_text(plan_from_json(to_json_text(plan))), to_json_text(plan)) << name;
    const Plan resolved = parse_study(resolved_yaml(plan));
    EXPECT_EQ(resolved.cells.back().job.key, plan.cells.back().job.key) << name;
  }
}

TEST(Load, AClaimOnAnEvaluationTakesAllItsEpisodes) {
  const auto study = [](const std::string& episodes, const std::string& metric) {
    return "{environments: cart-pole, learners: random, evaluation: {every: 20, episodes: " + episodes +
           "}, expect: {after: 20, at_least: 1" + metric + "}}";
  };
  for (const char* metric : {"", ", metric: evaluated_return"})
    EXPECT_EQ(parse_study(study("10", metric)).expectations[0].quantity.metric, "return");
  EXPECT_THAT(complaint(study("0", "")), HasSubstr("plays no episodes"));
}

TEST(Load, AValueThatIsReplacedEverywhereGetsAWarning) {
  const std::string study =
      "{environments: [{type: trunk, episodes: 4, evaluation: {every: 2}}], learners: [{type: hebb, "
      "per_environment: {trunk: {noise: 1}}}]}";
  EXPECT_EQ(parse_study(study).warnings, Texts());
  for (const char* assignment : {"hebb.noise=2", "episodes=9", "steps=9", "evaluation.every=1"})
    EXPECT_THAT(parse_study(study, "s.yaml", {assignment}).warnings,
                ::testing::ElementsAre(HasSubstr("no effect")));
  EXPECT_THAT(complaint(study, {"evaluation.bogus=1"}), HasSubstr("unknown key"));
}

TEST(Load, TextForSetNeedsNoQuotes) {
  for (const std::string text : {R"("A" versus "B")", "'Tis a study", "Q1: agree"})
    EXPECT_EQ(parse_study(with_learner("random"), "s.yaml", {"title=" + text}).title, text);
  const Sandbox box;
  box.write("t.csv", "x,Q1: agree\n1,a\n2,b\n3,a\n4,b\n");
  const Plan plan = parse_study("{environments: [{type: table, file: t.csv}], learners: random}",
                                box.path("s.yaml"), {"table.label=Q1: agree"});
  EXPECT_EQ(plan.cells[0].job.environment.parameters.text("label"), "Q1: agree");
}

}  // namespace
}  // namespace metahill::testing
