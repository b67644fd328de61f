#include "metahill/export/export.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "metahill/export/latex.hpp"
#include "metahill/export/table_writer.hpp"
#include "tests/support/scripted_study.hpp"

namespace metahill::testing {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;

std::string csv_of(const ScriptedStudy& study, const std::string& table) {
  TableWriter out(nullptr, TableFormat::csv);
  export_table(study.results, table, out);
  return out.unwritten();
}

Run by_cell_and_seed(int cell, int seed) { return run_taking({10 * (cell + 1) + seed * (cell + 1)}); }

constexpr const char* swept_study =
    "{seeds: 3, episodes: 1, environments: {type: landmark, max_steps: {sweep: [100000]}}, "
    "learners: [{type: hebb, noise: {sweep: [1, 0.5]}}, random]}";

/// Fails unless every row is as wide as the header, and each column keeps to one type.
class TypeChecker final : public TableSink {
 public:
  void begin(const std::vector<std::string>& columns) override { types_.resize(columns.size()); }
  void repeat(std::span<const Item> first, std::span<const Item> last) override {
    repeated_ = first.size() + last.size();
    first_ = first.size();
    check(0, first);
    check(types_.size() - last.size(), last);
  }
  void row(std::span<const Item> items) override {
    ASSERT_EQ(repeated_ + items.size(), types_.size());
    check(first_, items);
    ++rows;
  }
  void end() override {}

  int rows = 0;

 private:
  void check(std::size_t column, std::span<const Item> items) {
    for (const Item& item : items) {
      std::size_t& type = types_.at(column++);
      if (type == 0) type = item.index();
      EXPECT_THAT(item.index(), ::testing::AnyOf(0, type)) << "in column " << column;
    }
  }

  std::vector<std::size_t> types_;
  std::size_t first_ = 0, repeated_ = 0;
};

TEST(Export, EveryTableStreamsIntoATypedSink) {
  const Sandbox box;
  box.run(fmt::format(
      "{{seeds: 6, episodes: 4, evaluation: {{every: 2}}, tuning: {{seeds: 2}}, environments: [landmark, "
      "trunk, "
      "{{type: table, file: '{}', label: rock, ignore: [id]}}], learners: [{{type: perceptron, "
      "learning_rate: {{sweep: [0.1, 1]}}}}, {{type: hebb, learning_rate: {{tune: [0.1, 0.2]}}}}], "
      "expect: {{environment: landmark, learner: hebb, at_least: 1}}}}",
      source_path("studies/data/pebbles.csv").string()));
  const Results results(box.path("out"));
  for (const std::string& name : table_names()) {
    SCOPED_TRACE(name);
    TypeChecker sink;
    export_table(results, name, sink);
    EXPECT_EQ(sink.rows > 0, name != "failures");
  }
}

TEST(Export, SweptValuesAreColumns) {
  const ScriptedStudy study(swept_study, by_cell_and_seed);
  EXPECT_THAT(csv_of(study, "runs"),
              AllOf(HasSubstr(",max_steps,noise\n"), HasSubstr(",100000,0.5\n"), EndsWith(",100000,\n")));
  const nlohmann::json first = study.box.rows("comparisons")[0];
  EXPECT_EQ(first["noise_a"], 1);
  EXPECT_EQ(first["noise_b"], 0.5);
  EXPECT_EQ(first["established"], true);
}

TEST(Export, ASweptNameThatIsTakenSaysWhoseItIs) {
  Plan plan = parse_study(swept_study);
  plan.environments[0].swept = {{"noise", true, "true"}, {"steps", 5.0, "5"}};
  EXPECT_THAT(
      csv_of(ScriptedStudy(plan, by_cell_and_seed), "episodes"),
      AllOf(HasSubstr(",environment_noise,environment_steps,learner_noise\n"), HasSubstr(",true,5,0.5\n")));
}

TEST(Export, GivesEvaluationsPredictionsAndLoggedSeries) {
  Plan plan = parse_study(
      "{seeds: 1, episodes: 2, evaluation: {every: 2}, environments: landmark, learners: random}");
  plan.cells[0].job.classes = {"cat", "=dog"};
  plan.cells[0].job.series = {"return", "loss"};
  const ScriptedStudy study(plan, [](int, int) {
    metahill::Run run = run_taking({4, 3});
    run.series = {-4, NAN, -3, 0.25};
    run.checkpoints = {{0, {9, 9, 1}, 0}, {2, {5, 5, 0}, 7}};
    run.predictions = {{3, 0, 1}, {8, 0, -1}};
    return run;
  });
  EXPECT_EQ(csv_of(study, "evaluations"),
            "environment,learner,seed,episodes_trained,steps_trained,steps,timeout_rate\n"
            "landmark,random,1,0,0,9,1\nlandmark,random,1,2,7,5,0\n");
  EXPECT_EQ(csv_of(study, "predictions"),
            "environment,learner,seed,row,class,predicted\nlandmark,random,1,3,cat,'=dog\nlandmark,random,1,"
            "8,cat,\n");
  EXPECT_EQ(csv_of(study, "episodes"),
            "environment,learner,seed,episode,steps,outcome,return,loss\n"
            "landmark,random,1,1,4,success,-4,\nlandmark,random,1,2,3,success,-3,0.25\n");
}

TEST(Export, AMeanGivesItsCount) {
  const Sandbox box;
  box.run("{seeds: 20, episodes: 25, environments: {type: trunk, long_search: 50}, learners: oracle}");
  const nlohmann::json runs = box.rows("runs");
  int partial = 0;
  for (const nlohmann::json& row : box.rows("summary")) {
    const std::string metric = row["metric"];
    EXPECT_EQ(row["count"],
              std::ranges::count_if(runs, [&](const auto& run) { return !run[metric].is_null(); }));
    partial += row["notes"].get<std::string>().starts_with("Only ") ? 1 : 0;
  }
  EXPECT_GT(partial, 0);
}

TEST(PaperTable, MarksTheBestAndCompiles) {
  const ScriptedStudy study(
      "{seeds: 6, episodes: 1, environments: [landmark, trunk], learners: [{type: random, name: 'B&S, "
      "η=0.1'}, "
      "{type: random, name: '[é] 50% \\input{x} λ≤1_#'}, {type: random, name: slow, only: landmark}]}",
      [](int cell, int seed) -> std::optional<metahill::Run> {
        if (cell == 5) return std::nullopt;
        return run_taking({cell == 0 ? 4 : cell == 1 ? 1 + seed : 100 / cell + seed});
      });
  const std::string table = study.box.output({"export", "out", "--format", "latex"});
  EXPECT_THAT(
      table,
      AllOf(HasSubstr("B\\&S, $\\eta$=0.1 & $\\mathbf{4.00}$ {\\scriptsize $[4.00, 4.00]$} & $36.5$"),
            HasSubstr("& $\\underline{4.50}$"), HasSubstr("$\\mathbf{28.5}$"), HasSubstr("& -- \\\\")));

  // Each letter that is known has a place on the page too.
  const std::string greek =
      latex_text("αβγδεϵζηθικλμµνξοπρσςτυφϕχψω ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ ≤≥≠≈±×·−→∞√∇°²³₀₁₂");
  study.box.write(
      "paper.tex",
      fmt::format("\\documentclass{{article}}\\usepackage{{booktabs}}\\begin{{document}}\n{}\n{}\n{}\n\\end{{"
                  "document}}\n",
                  table, study.box.output({"export", "out", "--table", "runs", "--format", "latex"}), greek));
  if (std::system("command -v pdflatex >/dev/null") != 0)
    GTEST_SKIP() << "there is no pdflatex, as on the conda route";
  const std::string command =
      fmt::format("cd '{}' && pdflatex -halt-on-error -interaction=batchmode paper.tex >/dev/null",
                  study.box.path().string());
  ASSERT_EQ(std::system(command.c_str()), 0) << study.box.read("paper.log");
  EXPECT_EQ(study.box.read("paper.pdf").substr(0, 4), "%PDF");
}

TEST(Latex, UnderlinesNothingThatWasNotTested) {
  const ScriptedStudy study("{seeds: 1, episodes: 1, environments: landmark, learners: [random, hebb]}",
                            [](int cell, int) { return run_taking({5 + 400 * cell}); });
  EXPECT_THAT(paper_table(study.analysis), ::testing::Not(::testing::HasSubstr("\\underline{")));
}

}  // namespace
}  // namespace metahill::testing
