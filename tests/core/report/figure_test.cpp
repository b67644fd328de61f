#include "tests/core/report/page_data.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Figure : public ::testing::Test {
 protected:
  Figure() {
    box.run(R"({seeds: 6, episodes: 9, evaluation: {every: 3}, tuning: {seeds: 2, points: 3},
        environments: [landmark, {type: trunk, goals: random, max_steps: 200, joints: {sweep: [3, 4, 6]}}],
        learners: [{type: hebb, noise: {sweep: [0.1, 1]}}, {type: perceptron, noise: {tune: auto}}]})");
  }

  [[nodiscard]] Finished attempt(Texts options, const std::string& file = "f.svg") const {
    options.insert(options.begin(), {"figure", "out", "-o", file});
    return box.metahill(options);
  }
  [[nodiscard]] std::string drawn(const Texts& options, const std::string& file = "f.svg") const {
    const Finished finished = attempt(options, file);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return box.read(file);
  }

  Sandbox box;
};

TEST_F(Figure, ComesInEachKindAndFormat) {
  for (const char* kind : {"curve", "evaluation", "distribution", "survival", "matrix", "sweep", "tuning"}) {
    EXPECT_THAT(drawn({"--env", "landmark", "--kind", kind}),
                AllOf(HasSubstr(R"(width="321")"), ::testing::ContainsRegex("class=\"(series|tile)\""),
                      Not(HasSubstr("NaN"))))
        << kind;
  }
  EXPECT_EQ(drawn({"--env", "landmark", "--learners", "hebb[noise=1],perceptron"}, "f.pdf").substr(0, 4),
            "%PDF");
  EXPECT_THAT(drawn({"--env", "landmark"}, "f.png").substr(0, 60),
              AllOf(HasSubstr("PNG"), HasSubstr("pHYs")));
}

TEST_F(Figure, TakesASweptParameterAMetricRangesAndTitles) {
  const std::string svg = drawn({"--x", "joints", "--metric", "steps", "--learners", "hebb", "--y-range",
                                 "0:5000", "--scale", "linear", "--x-title", "Joints <n>"});
  EXPECT_THAT(svg, AllOf(HasSubstr(">Joints &lt;n"), HasSubstr(">steps<"), HasSubstr(">6<"),
                         HasSubstr(">4,000<"), HasSubstr(">hebb noise=0.1<"), Not(HasSubstr("perceptron"))));
  EXPECT_THAT(drawn({"--env", "landmark", "--x", "noise"}), HasSubstr("best: noise="));
}

TEST_F(Figure, RefusesWhatItCannotDraw) {
  const auto refusal = [&](Texts options) {
    options.insert(options.end(), {"--env", "landmark"});
    const Finished finished = attempt(options);
    EXPECT_EQ(finished.status, 2);
    return finished.err;
  };
  EXPECT_THAT(refusal({"--metric", "stepz"}), HasSubstr("steps"));
  EXPECT_THAT(refusal({"--x", "gain"}), HasSubstr("noise"));
  EXPECT_THAT(refusal({"--y-range", "9:1"}), HasSubstr("LOW:HIGH"));
  EXPECT_THAT(refusal({"--y-range", "1e9:"}), HasSubstr("no value"));
  EXPECT_THAT(refusal({"--y-range", "0:9", "--scale", "log"}), HasSubstr("above 0"));
  EXPECT_THAT(refusal({"--kind", "matrix", "--x-range", "1:2"}), HasSubstr("not a scale of numbers"));
  EXPECT_THAT(refusal({"--kind", "confusion"}), HasSubstr("no confusion"));
  EXPECT_FALSE(exists(box.path("f.svg")));
}

TEST_F(Figure, CallsNoTuningResultTheBest) {
  EXPECT_THAT(drawn({"--env", "landmark", "--kind", "tuning"}),
              ::testing::ContainsRegex("(chosen|defaults kept): noise"));
  EXPECT_THAT(attempt({"--env", "landmark", "--kind", "tuning", "--metric", "evaluated_steps"}).err,
              HasSubstr("did not measure"));
}

TEST(FigureNotes, CountTheRunsAndSettingsThatDiverged) {
  const Sandbox box;
  box.run(
      "{seeds: 3, episodes: 20, environments: points, learners: {type: adaline, learning_rate: {sweep: "
      "[0.01, 0.1, 100]}}}");
  const auto notes = [&](const char* kind) {
    const Finished finished = box.metahill({"figure", "out", "--kind", kind, "-o", "f.svg"});
    return finished.out + finished.err;
  };
  EXPECT_THAT(notes("sweep"), AllOf(HasSubstr("All 3 settings"), HasSubstr("1 of 3 points have no value")));
  for (const char* kind : {"curve", "distribution"})
    EXPECT_THAT(notes(kind), HasSubstr("3 of 3 runs diverged"));
}

TEST(FigureLines, JoinZippedSettings) {
  const Sandbox box;
  box.run(
      "{seeds: 2, episodes: 5, learners: random, environments: {type: trunk, goals: random, max_steps: 50, "
      "joints: {sweep: [3, 4], zip: a}, max_turn: {sweep: [5, 10], zip: a}}}");
  box.output({"figure", "out", "--kind", "sweep", "--x", "joints", "-o", "f.svg"});
  EXPECT_THAT(box.read("f.svg"), Not(HasSubstr("max_turn=")));
  EXPECT_THAT(box.read("f.svg"), HasSubstr("max_turn changes together with joints."));
}

}  // namespace
}  // namespace metahill::testing
