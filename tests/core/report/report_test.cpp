#include <iterator>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "tests/core/report/page_data.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Report, ASweepOfThreeParametersLeadsWithEverySettingAndMarksTheBest) {
  const Sandbox box;
  const PageData page =
      PageData::report(box, R"({seeds: 3, episodes: 10, environments: landmark, learners: {type: barto-sutton,
      learning_rate: {sweep: [1, 2.5, 5]}, noise: {sweep: [0.02, 0.05, 0.1, 0.2]}, weight_bound: {sweep: [0.2, 0.5, 1, 2]}}})");
  const Json heat = page.first("grid")["blocks"][0];
  std::set<std::string> settings;
  Texts winners;
  for (const Json& facet : heat.at("facets")) {
    for (const Json& tile : facet["tiles"]) {
      settings.insert(tile["details"][0]);
      if (tile["winner"] == true) winners.push_back(tile["details"][0]);
    }
  }
  EXPECT_EQ(settings.size(), 48);
  EXPECT_THAT(winners, ::testing::ElementsAre(
                           page.first("table", "Ranking")["rows"][0][1]["text"].get<std::string>()));
  const std::vector<Json> effects = page.all("lines", "the effect of");
  ASSERT_EQ(effects.size(), 3);
  for (const Json& effect : effects) EXPECT_EQ(effect["series"].back()["x"].size(), 48);
}

TEST(Report, TuningShowsEveryCandidate) {
  const Sandbox box;
  const PageData page =
      PageData::report(box, R"({seeds: 2, episodes: 10, environments: landmark, tuning: {seeds: 2},
      learners: {type: hebb, learning_rate: {tune: [0.01, 0.05, 0.2]}, noise: {tune: [0.1, 0.5, 1]}}})");
  const Json effect = page.first("lines", "Tuning hebb: the effect of noise");
  EXPECT_EQ(effect["series"].back()["x"].size(), box.rows("tuning").size());
  EXPECT_TRUE(effect.contains("winner"));
}

TEST(Report, TheLearnersInColourOnAnEnvironmentDifferInColour) {
  const Sandbox box;
  const PageData page = PageData::report(
      box, R"({seeds: 2, episodes: 10, environments: [{type: trunk, max_steps: 300}, landmark], learners: [
      {type: barto-sutton, learning_rate: {sweep: [0.25, 1, 2.5]}, noise: {sweep: [0.05, 0.1, 0.2, 0.4]}},
      {type: perceptron, learning_rate: {sweep: [0.01, 0.1, 0.5]}, noise: {sweep: [0.02, 0.1, 0.3]}}]})");
  ASSERT_EQ(page.all("lines", "Learning curve").size(), 2);
  for (const Json& curve : page.all("lines", "Learning curve")) {
    std::set<int> colours;
    for (int place = 0; place < 10; ++place) colours.insert(curve["series"][place]["mark"].get<int>() % 10);
    EXPECT_EQ(colours.size(), 10);
  }
  std::set<int> marks;
  for (const Json& learner : page.whole["learners"]) marks.insert(learner["mark"].get<int>());
  EXPECT_EQ(marks.size(), 21);
}

TEST(Report, HoldsEveryEnvironmentAndSaysWhichAreNotInDetail) {
  const Sandbox box;
  const PageData page = PageData::report(box, R"({seeds: 2, episodes: 3, learners: [oracle, run-and-twiddle],
      environments: [{type: trunk, radius: {sweep: {from: 0.15, to: 0.44, count: 30}}}, landmark]})");
  EXPECT_EQ(page.first("table", "Every environment")["rows"].size(), 31);
  EXPECT_EQ(page.first("lines", "Sweep of trunk")["series"][0]["x"].size(), 30);
  EXPECT_EQ(page.whole["sections"][1]["title"], "landmark");
  EXPECT_THAT(page.first("warning")["text"], HasSubstr("24 of 31"));
}

TEST(Report, ACurveEndsWhereItsRunsDid) {
  const Sandbox box;
  const Json curve =
      PageData::report(box, "{seeds: 8, episodes: 50, environments: points, learners: perceptron}")
          .first("lines", "Learning curve");
  int longest = 0;
  for (const auto& episode : box.rows("episodes")) longest = std::max(longest, episode["episode"].get<int>());
  ASSERT_LT(longest, 50);
  EXPECT_EQ(curve["series"][0]["x"].back(), longest);
  EXPECT_THAT(curve["notes"].dump(), HasSubstr("8 of 8 runs stopped early"));
}

TEST(Report, CurvesRunAgainstStepsWhereTheyAreTheBudget) {
  const Sandbox box;
  const Json curve =
      PageData::report(box, "{seeds: 3, steps: 5000, environments: landmark, learners: barto-sutton}")
          .first("lines", "Learning curve");
  EXPECT_THAT(curve["x"]["title"], HasSubstr("training step (in bins of up to"));
  EXPECT_THAT(curve["series"][0]["places"].back(), HasSubstr("to 5,000"));
}

TEST(Report, MarksImportedLearnersAndPlotsLoggedSeries) {
  const Sandbox box;
  std::string episodes = "environment,seed,episode,steps,return\n";
  for (int row = 0; row < 60; ++row)
    episodes += fmt::format("cart-pole,{},{},400,400\n", 1 + row / 20, 1 + row % 20);
  box.write("theirs.csv", episodes);
  const PageData page = PageData::report(box, R"({seeds: 2, steps: 8000, environments: cart-pole,
      learners: [{type: ppo, rollout: 256}, {type: imported, name: theirs, file: theirs.csv}]})");
  // A higher return is better here.
  EXPECT_EQ(page.first("table", "Ranking")["rows"][0][1]["text"], "theirs (imported)");
  const Json curve = page.first("lines", "Learning curve");
  EXPECT_EQ(curve["series"][0]["label"], "theirs (imported)");
  EXPECT_THAT(curve["notes"][0], HasSubstr("2 to 3 runs"));
  EXPECT_THAT(page.first("table", "Differences").dump(), HasSubstr("unpaired"));
  EXPECT_EQ(page.first("lines", "value_loss")["series"].size(), 1);
  EXPECT_THAT(page.first("code")["text"], Not(HasSubstr("theirs")));
  box.output({"figure", "out", "--metric", "value_loss", "-o", "f.svg"});
  EXPECT_THAT(box.read("f.svg"), Not(HasSubstr("NaN")));
}

TEST(Report, TheConfusionMatrixAddsUpAllRunsWhateverTheNumberOfClasses) {
  const Sandbox box;
  std::string table = "x,y,kind\n";
  for (int row = 0; row < 300; ++row) {
    const int rank = row % 25 / 5;
    table += std::to_string(row % 25 % 5) + ".5," + std::to_string(rank + row * 7 % 11 / 20.0) + ",c" +
             std::to_string(row % 25) + "\n";
  }
  box.write("t.csv", table);
  const PageData page = PageData::report(
      box,
      "{seeds: 3, episodes: 3, environments: {type: table, file: t.csv, label: kind}, learners: perceptron}");
  const Json matrix = page.first("heat", "Confusion matrix");
  EXPECT_EQ(matrix["y"]["names"].size(), 25);
  std::size_t counted = 0;
  for (const Json& tile : matrix["facets"][0]["tiles"]) counted += std::stoi(tile["text"].get<std::string>());
  EXPECT_EQ(counted, box.rows("predictions").size());

  // The table draws nothing, so the command that the report prints must ask for its steps.
  std::istringstream printed(page.first("code")["text"].get<std::string>());
  const Texts words{std::istream_iterator<std::string>(printed), {}};
  EXPECT_EQ(box.metahill({words.begin() + 1, words.end()}).status, 0);
}

TEST(Report, PlayersShowOneTaskBeforeAndAfterTraining) {
  const Sandbox box;
  const PageData page = PageData::report(
      box, "{seeds: 1, episodes: 60, environments: landmark, learners: [barto-sutton, random]}");
  const auto first_frame = [](const Json& film) {
    std::string svg;
    for (const Json& index : film["frames"][0]["panels"][0])
      svg += film["elements"][index.get<int>()].get<std::string>();
    return svg;
  };
  const Json learner = page.first("player", "barto-sutton on landmark: one trial")["films"];
  EXPECT_EQ(first_frame(learner[0]), first_frame(learner[1]));
  EXPECT_LT(learner[1]["frames"].size(), learner[0]["frames"].size());
  const Json baseline = page.first("player", "random on landmark: one trial")["films"];
  EXPECT_EQ(baseline[0]["frames"], baseline[1]["frames"]);
}

TEST(Report, ARunWithoutAReportRemovesTheEarlierOne) {
  const Sandbox box;
  PageData::report(box, "{seeds: 1, episodes: 2, environments: landmark, learners: random}");
  box.run("{seeds: 2, episodes: 2, environments: landmark, learners: random}");
  EXPECT_FALSE(exists(box.path("out/report.html")));
}

TEST(Report, APageWithoutItsReplaysDoesNotReplaceOneWithThem) {
  const Sandbox box;
  box.write("t.csv", box.read(source_path("studies/data/pebbles.csv")));
  PageData::report(box,
                   "{seeds: 2, episodes: 3, environments: {type: table, file: t.csv, label: rock, ignore: "
                   "[id]}, learners: perceptron}");
  const std::string good = box.read("out/report.html");
  std::filesystem::remove(box.path("t.csv"));
  EXPECT_THAT(box.metahill({"report", "out"}).err, HasSubstr("t.csv"));
  EXPECT_EQ(box.read("out/report.html"), good);
  EXPECT_THAT(box.read("out/report-without-replays.html"), HasSubstr("There are no pictures"));
}

TEST(Gallery, SetsOurClaimsApartAndGivesAReasonForEachMiss) {
  const Sandbox box;
  box.output({"reproduce", "plus-unseen", "mechanisms", "--out", "out"});
  const PageData page(box.read("out/gallery.html"));
  EXPECT_EQ(page.whole["sections"].back()["title"], "Our own claims");
  EXPECT_THAT(page.first("tally").dump(), HasSubstr("of our own"));
  for (const Json& misses : page.all("table", "Misses"))
    EXPECT_THAT(misses.dump(), Not(HasSubstr("Not known.")));
}

}  // namespace
}  // namespace metahill::testing
