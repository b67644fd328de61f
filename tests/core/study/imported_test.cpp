#include "metahill/study/imported.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "tests/core/study/studies.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* columns_line = "environment,seed,episode,steps,return\n";

/// "steps:return" for each episode, with a bar after each run.
std::string episodes_in(const std::filesystem::path& path) try {
  std::string text;
  for (const auto& [environment, runs] : read_episode_logs(path).runs) {
    for (const LoggedRun& run : runs) {
      for (const LoggedEpisode& episode : run.episodes)
        text += std::to_string(episode.steps) + ":" + to_text(double{episode.total_reward}) + " ";
      text += environment + "|";
    }
  }
  return text;
} catch (const InputError& error) {
  return error.what();
}

std::string monitor(int start, const std::string& rows, const std::string& id = "CartPole-v1") {
  return "#{\"t_start\": " + std::to_string(start) + ".5, \"env_id\": \"" + id + "\"}\nr,l,t\r\n" + rows;
}

TEST(EpisodeFiles, AreReadAsPeopleSaveThem) {
  const Sandbox box;
  for (const std::string& text :
       {std::string(columns_line) + "a,2,1,5,1.5\na,2,2,6,-2\na,10,1,7,3\n",
        std::string("\uFEFF,Return,steps,episode,seed,environment\r\n0,3,7.0,0,10,a\r\n1,-2,6,1,2.0,"
                    "\"a\"\r\n2,1.5,5,0,2,a\r\n\r\n"),
        std::string("environment;seed;episode;steps;return\na;x;1;5;1,5\na;x;2;6;-2\na;y;1;7;3")}) {
    EXPECT_EQ(episodes_in(box.write("s.csv", text)), "5:1.5 6:-2 a|7:3 a|") << text;
  }
}

TEST(EpisodeFiles, MayHaveWhatATableMayHaveAroundItsRows) {
  const Sandbox box;
  struct Around {
    const char *above, *between, *below;
  };
  for (const auto& [above, between, below] : {Around{"Runs of May\n\n", "", ""},
                                              {"# exported, today\n", "# half\n", ""},
                                              {"```csv\n", "", "```\n"},
                                              {"sep=,\n", "", ""},
                                              {"Run,,,Result,\n", "", ""},
                                              {"", columns_line, ""},
                                              {"", "", "Total,2,3,11,-0.5\n"}}) {
    const std::string text =
        fmt::format("{}{}a,1,1,5,1.5\n{}a,1,2,6,-2\n{}", above, columns_line, between, below);
    EXPECT_EQ(episodes_in(box.write("s.csv", text)), "5:1.5 6:-2 a|") << text;
  }
}

TEST(EpisodeFiles, MayWriteNumbersAsATableMay) {
  const Sandbox box;
  const std::string semicolons = "environment;seed;episode;steps;return\n";
  for (const std::string& text :
       {std::string(columns_line) + "a,1,1,\"1,000\",\"\u22121,209.5\"\n",
        semicolons + "a;1;1;1.000;-1.209,5\n", semicolons + "a;1;1;1\u00A0000;-1\u00A0209,5\n",
        semicolons + "a;1;1;１０００;-1209.5\n"}) {
    EXPECT_EQ(episodes_in(box.write("s.csv", text)), "1000:-1209.5 a|") << text;
  }
  EXPECT_THAT(episodes_in(box.write("s.csv", semicolons + "a;1;1;1.000;2\n")),
              HasSubstr("cannot tell whether the mark in '1.000'"));
}

TEST(EpisodeFiles, AFaultGetsItsLineAndCause) {
  const Sandbox box;
  for (const auto& [rows, cause] : {std::pair{"a,1,2,5\n", "3: the row has 4 values"},
                                    {"a,1,2,5,nan\n", "3: 'return' is 'nan'"},
                                    {"a,1,2,5,3%\n", "3: 'return' is '3%'"},
                                    {"A,1,1,5,1\na,1,3,5,1\n", "check the environments' names: 'A', 'a'"},
                                    {"a,1,2,5,\n", "3: 'return' is empty"},
                                    {"a,1,2,0,1\n", "3: 'steps' is '0'"},
                                    {"a,1,2,2.5,1\n", "3: 'steps' is '2.5'"},
                                    {"a,1,1,5,1\n", "3: episode 1 of seed '1' on 'a' is on line 2 already"},
                                    {"a,1,3,5,1\n", "3: seed '1' on 'a' lacks episode 2"}}) {
    EXPECT_THAT(episodes_in(box.write("s.csv", std::string(columns_line) + "a,1,1,5,1\n" + rows)),
                HasSubstr(cause));
  }
  EXPECT_THAT(episodes_in(box.write("s.csv", "environment,seed,episode,length\n")),
              HasSubstr("1: the header has no column 'steps'"));
  EXPECT_THAT(episodes_in(box.write("sorted.csv", std::string("a,1,1,5,1\n") + columns_line + "z,1,1,5,1\n")),
              HasSubstr("1: the header has no column 'environment'"));
  EXPECT_THAT(episodes_in(box.write("s.csv", "")), HasSubstr("the file is empty"));
  EXPECT_THAT(episodes_in(box.write("s.csv", columns_line)), HasSubstr("no episode"));
  EXPECT_THAT(episodes_in(box.write("s.csv", "#{}\nr,l,t\n")), HasSubstr("1: a monitor file starts with"));
  EXPECT_THAT(episodes_in(box.write("s.csv", monitor(0, "1,x,2\n"))), HasSubstr("3: 'l' is 'x'"));
}

TEST(EpisodeFiles, AFolderOfMonitorFilesIsOneRunInOrderOfTime) {
  const Sandbox box;
  for (const char* folder : {"logs/a", "logs/b"}) create_directories(box.path(folder));
  box.write("logs/a/0.monitor.csv", monitor(100, "1.0,1,0.5\r\n3.0,3,9\r\n"));
  box.write("logs/a/1.monitor.csv", monitor(104, "2.0,2,0.1\r\n"));
  box.write("logs/b/monitor.csv", monitor(0, "4.5,4,1\r\n"));
  EXPECT_EQ(episodes_in(box.path("logs/a/0.monitor.csv")), "1:1 3:3 |");
  EXPECT_EQ(episodes_in(box.path("logs/a")), "1:1 2:2 3:3 |");
  EXPECT_EQ(episodes_in(box.path("logs")), "1:1 2:2 3:3 |4:4.5 |");
  box.write("logs/b/monitor.csv", monitor(0, "4.5,4,1\r\n", "Acrobot-v1"));
  EXPECT_THAT(episodes_in(box.path("logs")), HasSubstr("it is from 'Acrobot-v1'"));
}

std::string importing(const std::filesystem::path& file, const std::string& keys) {
  return keys + "\nlearners: {type: imported, file: '" + file.string() + "'}";
}

TEST(ImportedLearner, IsHeldToTheStudysBudget) {
  const Sandbox box;
  const auto file = box.write(
      "s.csv", std::string(columns_line) +
                   "cart-pole,1,1,50,50\ncart-pole,1,2,50,50\ncart-pole,1,3,50,50\ncart-pole,2,1,9,9\n");
  for (const char* budget : {"episodes: 2", "steps: 120"}) {
    const Plan plan =
        parse_study(importing(file, std::string(budget) + "\nenvironments: [cart-pole, acrobot]"));
    EXPECT_EQ(plan.cells[0].job.episodes, 2);
    EXPECT_THAT(plan.cells[0].job.caveats,
                ElementsAre(HasSubstr("1 of 2 runs went on past"), HasSubstr("1 of 2 runs stop short")));
    EXPECT_FALSE(plan.cells[1].applicable);
  }
}

TEST(ImportedLearner, MustFitItsEnvironment) {
  const Sandbox box;
  const auto file =
      box.write("s.csv", std::string(columns_line) + "cartpole,1,1,50,50\ncartpole,1,2,501,501\n");
  EXPECT_THAT(complaint(importing(file, "environments: cart-pole")),
              HasSubstr("s.yaml:2: file: it has rows for 'cartpole'"));
  EXPECT_THAT(complaint(importing(file, "environments: {type: cart-pole, name: cartpole}")),
              AllOf(HasSubstr("s.csv:3: this episode has 501 steps"), HasSubstr("end at 500")));
  EXPECT_THAT(complaint(importing(file, "environments: {type: points, name: cartpole}")),
              HasSubstr("cannot be had from steps and returns"));
  EXPECT_THAT(
      complaint(importing(box.write("m.csv", monitor(0, "1,1,1\n")), "environments: [cart-pole, acrobot]")),
      HasSubstr("with `only: NAME`"));
  EXPECT_THAT(complaint(importing(box.path("none.csv"), "environments: trunk")), HasSubstr("there is no"));
  EXPECT_THAT(complaint(with_learner("imported")), HasSubstr("give the file"));
}

TEST(ImportedLearner, HasItsWorldsBoundsUnlessItsReturnsPassThem) {
  const Sandbox box;
  const auto job_with = [&](const std::string& row) {
    return parse_study(
               importing(box.write("s.csv", columns_line + row), "episodes: 1\nenvironments: cart-pole"))
        .cells[0]
        .job;
  };
  EXPECT_EQ(job_with("cart-pole,1,1,50,50\n").metric("late_return")->most, 500);
  const Job scaled = job_with("cart-pole,1,1,50,5000\n");
  EXPECT_GT(scaled.metric("late_return")->most, 5000);
  EXPECT_THAT(scaled.caveats, ElementsAre(HasSubstr("returns that this world cannot give")));
}

}  // namespace
}  // namespace metahill::testing
