#include <numeric>
#include <set>

#include "tests/envs/scripted.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

float inner(const Floats& a, const Floats& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.F);
}

/// Linear units with these weights, a row for each.
Scripted::Answer linear(const std::vector<Floats>& rows) {
  return [rows](const Floats& x) {
    Floats y;
    for (const Floats& row : rows) y.push_back(inner(row, x));
    return y;
  };
}

TEST(Bars, ASweepShowsNineBarsOfSevenCellsThroughTheCentre) {
  BenchTop top(job_of("bars", "hebb"));
  std::set<Floats> bars;
  for (const auto& [retina, nothing] : lessons_of(top)) {
    EXPECT_EQ(inner(retina, retina), 7);
    EXPECT_TRUE(std::equal(retina.begin(), retina.end(), retina.rbegin()));
    bars.insert(retina);
  }
  EXPECT_EQ(bars.size(), 9);
}

TEST(Bars, CellsAreSortedByTheRangesOfAnglesThatTheyAnswer) {
  BenchTop top(job_of("bars", "hebb"));
  top.begin();
  // Retinal cell 2 lies on bars 9, 1 and 2, cell 3 on bars 2 and 3, cell 8 on bars 5 and 6, and cell 10 on
  // all.
  const auto scores = measured(top, [](const Floats& x) {
    Floats y{x[1], x[2], x[2] + x[7], x[9]};
    y.resize(169);
    return y;
  });
  EXPECT_EQ(scores.at("unimodal"), 2);
  EXPECT_EQ(scores.at("width"), 2.5);
  EXPECT_EQ(scores.at("multimodal"), 1);
  EXPECT_EQ(scores.at("silent"), 165);
}

TEST(Cloud, IsLongestAlongTheDirectionThatItScores) {
  BenchTop top(job_of("cloud", "hebb", {}, {{"dimensions", 2.0}}));
  const std::vector<Lesson> points = lessons_of(top, 100);
  double xx = 0, xy = 0, yy = 0;
  for (const auto& [x, nothing] : points) {
    xx += x[0] * x[0] / 5000;
    xy += x[0] * x[1] / 5000;
    yy += x[1] * x[1] / 5000;
  }
  const double gap = std::hypot(xx - yy, 2 * xy);  // between the covariance's eigenvalues
  EXPECT_NEAR((xx + yy + gap) / 2, 4, 0.3);
  EXPECT_NEAR((xx + yy - gap) / 2, 1, 0.1);
  const auto angle = static_cast<float>(std::atan2(2 * xy, xx - yy) / 2);
  const auto along = measured(top, linear({{-3 * std::cos(angle), -3 * std::sin(angle)}}));
  EXPECT_GT(along.at("alignment"), 0.999);
  EXPECT_NEAR(along.at("length"), 3, 1e-5);
  EXPECT_LT(measured(top, linear({{-std::sin(angle), std::cos(angle)}})).at("alignment"), 0.045);
}

TEST(Clusters, EachLightsABlockAndIsCoveredByWeightsThatPointAtIt) {
  BenchTop top(job_of("clusters", "hebb", {}, {{"clusters", 2.0}, {"units", 2.0}, {"noise", 0.0}}));
  const Floats first{0.5, 0.5, 0.5, 0.5, 0, 0, 0, 0}, second(first.rbegin(), first.rend()), both(8, 0.3F);
  std::set<Floats> shown;
  for (const Lesson& lesson : lessons_of(top)) shown.insert(lesson.senses);
  EXPECT_EQ(shown, (std::set{first, second}));

  const auto scores_of = [&](const Floats& one, const Floats& other) {
    Floats w = one;
    w.insert(w.end(), other.begin(), other.end());
    const auto scores = measured(top, linear({one, other}), {{"w", w}});
    return std::vector{scores.at("covered"), scores.at("full_cover"), scores.at("winners")};
  };
  EXPECT_THAT(scores_of(first, second), ::testing::ElementsAre(1, 1, 2));
  EXPECT_THAT(scores_of(first, both), ::testing::ElementsAre(0.5, 0, 2));
  EXPECT_THAT(scores_of(both, both), ::testing::ElementsAre(0, 0, 1));
}

TEST(Lines, TheFirstGroupIsOnMoreOftenAndSelectivityIsItsShare) {
  BenchTop top(job_of("lines", "hebb"));
  Floats on(10);
  for (const auto& [x, nothing] : lessons_of(top, 100)) {
    for (std::size_t line = 0; line < on.size(); ++line) on[line] += x[line] / 5000;
  }
  const float first = 0.7F * 0.9F + 0.3F * 0.1F, second = 1 - first;
  EXPECT_THAT(on, near({first, first, first, first, first, second, second, second, second, second}, 0.03F));
  const auto scores = measured(top, linear({{1, 1, 1, 1, 2, 0, 0, 0, 1, -1}}));
  EXPECT_EQ(scores.at("selectivity"), 0.75);
  EXPECT_EQ(scores.at("weight_sum"), 8);
  EXPECT_EQ(scores.at("least_weight"), -1);
}

TEST(Lines, ActivityIsTheMeanSizeOfTheResponse) {
  BenchTop top(job_of("lines", "hebb"));
  top.begin();
  for (int step = 1; step <= 50; ++step)
    EXPECT_EQ(top.step({step % 2 == 0 ? 1.F : -3.F}) == Outcome::completed, step == 50);
  EXPECT_THAT(series_of(top), near({2}));
}

TEST(Memory, RecallIsScoredFromTheDamagedCue) {
  BenchTop top(job_of("memory", "hebb", {}, {{"complete", true}, {"damage", 0.1}, {"patterns", 5.0}}));
  const std::vector<Lesson> stored = lessons_of(top);
  ASSERT_EQ(stored.size(), 5);
  for (const auto& [pattern, answer] : stored) EXPECT_EQ(pattern, answer);

  const auto echoed = measured(top, [](const Floats& cue) { return cue; });
  EXPECT_NEAR(echoed.at("bit_error"), 0.1, 1e-9);
  EXPECT_EQ(echoed.at("recalled"), 0);
  const auto nearest = measured(top, [&](const Floats& cue) {
    return std::ranges::max(stored, {}, [&](const Lesson& lesson) { return inner(lesson.senses, cue); })
        .correct;
  });
  EXPECT_EQ(nearest.at("bit_error"), 0);
  EXPECT_EQ(nearest.at("recalled"), 1);
  EXPECT_EQ(measured(top, [](const Floats& cue) { return Floats(cue.size()); }).at("bit_error"), 0.5);
}

TEST(Sequence, APatternCountsOnlyAtItsOwnStep) {
  BenchTop top(job_of("sequence", "hebb", {}, {{"patterns", 5.0}}));
  const std::vector<Lesson> shown = lessons_of(top);
  const auto scores_of = [&](const std::vector<int>& order) {
    std::size_t step = 0;
    const auto scores = measured(top, [&](const Floats& x) {
      EXPECT_EQ(inner(x, shown[0].senses),
                step == 0 ? 160 : 0);  // a tenth of the cue is flipped; then nothing
      return shown[order.at(step++)].senses;
    });
    return std::vector{scores.at("in_order"), scores.at("held")};
  };
  EXPECT_THAT(scores_of({0, 1, 2, 3, 4}), ::testing::ElementsAre(1, 0));
  EXPECT_THAT(scores_of({0, 0, 1, 2, 4}), ::testing::ElementsAre(0.25, 0.25));
}

}  // namespace
}  // namespace metahill::testing
