#include "metahill/report/film.hpp"

#include "metahill/report/svg.hpp"
#include "tests/core/report/page_data.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// A dot that moves one to the right at each step.
class Walk final : public Moment {
 public:
  template <class Viewer>
  static Viewer shown_to(Viewer viewer, int steps, Outcome ending = Outcome::success) {
    Walk walk;
    for (; walk.step <= steps; ++walk.step) {
      walk.last_step = walk.step == steps;
      walk.outcome = walk.last_step ? ending : Outcome::running;
      viewer.look(walk);
    }
    return viewer;
  }

  [[nodiscard]] Scene scene() const override {
    Scene drawn;
    Panel& panel = drawn.panel("Walk", {0, 0}, {1000, 1000});
    panel.traced = {{static_cast<float>(step), 0}};
    panel.circle(panel.traced[0], 1);
    return drawn;
  }
  [[nodiscard]] Scene illustration(std::span<const float> /*state*/) const override { return {}; }
  [[nodiscard]] NamedValues signals() const override { return {}; }
  [[nodiscard]] std::vector<float> state() const override { return {}; }
  [[nodiscard]] std::string transcript() const override { return {}; }
};

TEST(Film, KeepsEveryStepOfAShortEpisode) {
  const Json player = player_of("", "", std::array{Walk::shown_to(Film("", 100), 100)});
  EXPECT_EQ(player["films"][0]["frames"].size(), 101);
  EXPECT_EQ(player["films"][0]["title"], "Outcome: success after 100 steps");
  EXPECT_TRUE(player["notes"].empty());
}

TEST(Film, SaysWhichStepsOfALongEpisodeItSkips) {
  const Json player = player_of("", "", std::array{Walk::shown_to(Film("", 100), 999, Outcome::timeout)});
  const Json& frames = player["films"][0]["frames"];
  EXPECT_LE(frames.size(), 101);
  EXPECT_THAT(player["notes"][0], HasSubstr("after the first 25 it shows 1 in 64"));
  EXPECT_EQ(frames[25]["status"], "Step 25 of 999");
  EXPECT_EQ(frames[26]["status"], "Step 64 of 999");
  EXPECT_EQ(frames.back()["status"], "Step 999 of 999");
  EXPECT_THAT(player["films"][0]["title"], HasSubstr("timed out"));
  // No trail joins frames that are steps apart.
  EXPECT_EQ(frames[26]["panels"][0].size(), frames[0]["panels"][0].size());
}

TEST(Still, HasAShortTrailUnderTheShapes) {
  const Panel panel = Walk::shown_to(Still({500}), 900).scene().panels.at(0);
  EXPECT_EQ(
      std::ranges::count_if(panel.shapes, [](const Shape& shape) { return shape.to.x - shape.from.x == 1; }),
      20);
  EXPECT_EQ(panel.shapes.back().from.x, 500);
  EXPECT_EQ(panel.key.size(), 2);
}

TEST(Svg, HoldsTheKeyAndTheCaptionAsText) {
  Scene scene;
  Panel& panel = scene.panel("<title>", {0, 0}, {1, 1});
  panel.caption = "A & B";
  panel.explain(Shape::Kind::circle, {ink::good}, "the <goal>");
  panel.circle({std::numeric_limits<float>::quiet_NaN(), 0}, 1);
  EXPECT_THAT(to_svg(scene), AllOf(HasSubstr("&#60;title&#62;"), HasSubstr("A &#38; B"),
                                   HasSubstr("the &#60;goal&#62;"), Not(HasSubstr("nan"))));
}

TEST(Replay, ADivergedRunPlaysUpToItsStep) {
  const Sandbox box;
  box.run(
      "{seeds: 1, episodes: 50, environments: landmark, learners: {type: faulty, fault: diverges, rate: 1}}",
      "out", {"--plugin", faulty_plugin()});
  box.output({"replay", "out", "-o", "run.html"});
  const PageData page(box.read("run.html"));
  EXPECT_THAT(page.first("warning")["text"], HasSubstr("diverged"));
  EXPECT_THAT(page.first("player")["films"][0]["title"], HasSubstr("diverged after 1 step"));
}

}  // namespace
}  // namespace metahill::testing
