#include <numbers>
#include <set>

#include "tests/envs/scripted.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

/// The widest margin that a line through the origin leaves between the classes, below 0 if none parts them.
double widest_margin(const std::vector<Lesson>& points) {
  constexpr int directions = 2000;
  double widest = -1;
  for (int i = 0; i < directions; ++i) {
    const double angle = 2 * std::numbers::pi * i / directions;
    double margin = 1;
    for (const auto& [x, y] : points)
      margin = std::min(margin, (2 * y[0] - 1) * (x[0] * std::cos(angle) + x[1] * std::sin(angle)));
    widest = std::max(widest, margin);
  }
  return widest;
}

Job in_the_plane(const char* labels) {
  return job_of("points", "perceptron", {},
                {{"labels", labels}, {"dimensions", 2.0}, {"points", 200.0}, {"margin", 0.3}});
}

TEST(Points, SeparableOnesLieOnTheSphereAndJustKeepTheMargin) {
  BenchTop top(in_the_plane("separable"));
  const std::vector<Lesson> points = lessons_of(top);
  ASSERT_EQ(points.size(), 200);
  for (const auto& [x, y] : points) EXPECT_NEAR(std::hypot(x[0], x[1]), 1, 1e-5);
  EXPECT_NEAR(widest_margin(points), 0.305, 0.008);

  // Each point of class B was a mistake, as the answer was always A.
  const auto mistakes = std::ranges::count(points, Floats{1}, &Lesson::correct);
  const auto scores = measured(top, [](const Floats& /*x*/) { return Floats{0}; });
  EXPECT_EQ(scores.at("mistakes"), mistakes);
  EXPECT_NEAR(scores.at("share_of_bound"), 0.09 * static_cast<double>(mistakes), 1e-4);
}

TEST(Points, RandomLabelsAreNotSeparable) {
  BenchTop top(in_the_plane("random"));
  EXPECT_LT(widest_margin(lessons_of(top)), -0.9);
}

TEST(Points, OnlyARuleThatGetsAllFourCornersOfXorHasConverged) {
  BenchTop top(in_the_plane("xor"));
  std::set<Floats> corners;
  for (const Lesson& lesson : lessons_of(top, 2)) corners.insert(lesson.senses);
  EXPECT_EQ(corners.size(), 4);
  const auto either = measured(top, [](const Floats& x) { return Floats{indicator(x[0] + x[1] >= 0)}; });
  EXPECT_EQ(either.at("train_accuracy"), 0.75);
  EXPECT_EQ(either.at("converged"), 0);
  EXPECT_EQ(measured(top, [](const Floats& x) { return Floats{indicator(x[0] != x[1])}; }).at("converged"),
            1);
}

TEST(Echo, TheAnswerIsTheSignOfSoManyStepsAgoAlsoAcrossEpochs) {
  BenchTop top(job_of("echo", "perceptron", {}, {{"delay", 3.0}, {"length", 200.0}}));
  const std::vector<Lesson> stream = lessons_of(top, 2);
  ASSERT_EQ(stream.size(), 400);
  for (std::size_t t = 3; t < stream.size(); ++t)
    EXPECT_EQ(2 * stream[t].correct[0] - 1, stream[t - 3].senses[0]);

  Floats seen(3);
  const auto remembering = [&](const Floats& x) {
    seen.push_back(x[0]);
    return Floats{indicator(seen[seen.size() - 4] > 0)};
  };
  EXPECT_EQ(measured(top, remembering).at("test_accuracy"), 1);
  EXPECT_NEAR(measured(top, [](const Floats& x) { return Floats{indicator(x[0] > 0)}; }).at("test_accuracy"),
              0.5, 0.15);
}

}  // namespace
}  // namespace metahill::testing
