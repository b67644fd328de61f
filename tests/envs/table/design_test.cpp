#include "envs/table/design.hpp"

#include <numeric>
#include <set>

#include "tests/envs/table/read_as.hpp"

namespace metahill::testing {
namespace {

using Keys = decltype(Parameters::values);
using RowSet = std::set<std::uint32_t>;

table::Design design_of(const table::Table& read, const Keys& keys = {}, const table::Table* test = nullptr) {
  return {read, test, with_defaults({keys}, table::Design::parameters())};
}

table::Split split_of(const table::Design& design, int seed) {
  Random layout(seed);
  return design.reported(0, seed, layout);
}

/// Row r has features of its own for each value of r / `copies`, and patient r / `visits`.
std::string patients(int rows, int visits = 1, int copies = 1, const char* column = "patient_id") {
  return text_of(fmt::format("{},a,b,c", column), rows, [&](int row) {
    return fmt::format("P{},{}.5,{}.5,{}", row / visits, row / copies, row / copies * 7 % 11,
                       row / (visits * copies) % 2 == 0 ? "x" : "y");
  });
}

/// How many of 20 runs have rows from one block of so many on both sides.
int runs_that_part_blocks(const table::Design& design, int block) {
  int runs = 0;
  for (int seed = 1; seed <= 20; ++seed) {
    const table::Split split = split_of(design, seed);
    EXPECT_FALSE(split.test.empty());
    RowSet trained;
    for (const std::uint32_t row : split.training) trained.insert(row / block);
    runs += std::ranges::any_of(split.test, [&](std::uint32_t row) { return trained.contains(row / block); })
                ? 1
                : 0;
  }
  return runs;
}

auto refuses(const std::string& key, const std::string& cause) {
  return ::testing::Throws<ParameterError>(
      AllOf(::testing::Field(&ParameterError::key, key),
            ::testing::Property(&ParameterError::what, HasSubstr(cause))));
}

TEST(TableSplit, KeepsEachClassesShareAndALoneRow) {
  std::vector<int> classes(100, 0);
  classes.resize(120, 1);
  classes.push_back(2);
  std::vector<std::uint32_t> rows(classes.size());
  std::iota(rows.begin(), rows.end(), 0);
  Random random(1);
  std::vector<int> held(3);
  for (const std::uint32_t row : table::hold_out(rows, classes, 0.3, random).test) ++held[classes[row]];
  EXPECT_THAT(held, ElementsAre(30, 6, 0));
}

TEST(TableDesign, ARoundOfFoldsTestsEachRowOnce) {
  const table::Design design = design_of(table_of(patients(60, 3)), {{"folds", 4.0}});
  EXPECT_EQ(design.sampling().round, 4);
  EXPECT_DOUBLE_EQ(design.sampling().test_to_training, 1.0 / 3);
  std::vector<int> tested(60);
  for (int seed = 5; seed <= 8; ++seed) {
    for (const std::uint32_t row : split_of(design, seed).test) ++tested[row];
  }
  EXPECT_EQ(tested, std::vector(60, 1));
  EXPECT_NE(split_of(design, 1).test, split_of(design, 5).test);
  EXPECT_THAT(
      [] {
        design_of(table_of(patients(60, 3)), {{"folds", 21.0}});
      },
      refuses("folds", "at most 20"));
}

TEST(TableDesign, ARepeatingIdentifierGroupsItsRows) {
  const auto parted = [](const std::string& content, const table::ReadOptions& options,
                         const Keys& keys = {}) {
    return runs_that_part_blocks(design_of(table_of(content, options), keys), 3);
  };
  EXPECT_EQ(parted(patients(60, 3), {}), 0);
  EXPECT_EQ(parted(patients(60, 3), {}, {{"folds", 5.0}}), 0);
  EXPECT_EQ(parted(patients(60, 3), {.ignore = {"patient_id"}}), 0);
  EXPECT_EQ(parted(patients(60, 3, 1, "ward"), {.groups = "ward"}), 0);
  EXPECT_EQ(parted(patients(60, 3), {.groups = "none"}), 20);
  EXPECT_EQ(table_of(patients(60, 3, 1, "ward"), {.groups = "ward"}).features.size(), 2);
  EXPECT_THAT([] { design_of(table_of(patients(60, 40))); },
              refuses("groups", "one group of 40 of the 60 rows"));
}

TEST(TableDesign, EveryGroupIsTestedWhateverItsClasses) {
  const table::Table read = table_of(text_of("subject,a,c", 30, [](int row) {
    return fmt::format("{},{}.5,{}", row / 10, row, (row % 10 < 3) == (row < 10) ? "x" : "y");
  }));
  const table::Design design = design_of(read, {{"folds", 3.0}});
  for (int seed = 1; seed <= 3; ++seed) EXPECT_EQ(split_of(design, seed).test.size(), 10);
}

TEST(TableDesign, CopiesStayOnOneSideUnlessRowsAreBoundToRepeat) {
  const table::Table doubled = table_of(patients(60, 1, 2));
  EXPECT_EQ(runs_that_part_blocks(design_of(doubled), 2), 0);
  EXPECT_THAT(design_of(doubled).notes(), ElementsAre(HasSubstr("side of a split: 30")));
  EXPECT_EQ(runs_that_part_blocks(design_of(doubled, {{"copies", "independent"}}), 2), 20);
  const table::Table exclusive_or = table_of(text_of("a,b,c", 40, [](int row) {
    return fmt::format("{},{},{}", row / 20, row / 10 % 2, row / 20 == row / 10 % 2 ? "x" : "y");
  }));
  EXPECT_EQ(runs_that_part_blocks(design_of(exclusive_or), 10), 20);
}

TEST(TableDesign, AnOrderedSplitTestsTheLastRows) {
  const Keys ordered{{"split", "ordered"}};
  const table::Design design = design_of(table_of(patients(10)), ordered);
  EXPECT_THAT(split_of(design, 2).test, ElementsAre(7, 8, 9));
  EXPECT_EQ(split_of(design, 2).training.size(), 7);
  EXPECT_TRUE(design.sampling().fixed_test);
  EXPECT_THAT(split_of(design_of(table_of(patients(10, 2)), ordered), 1).test, ElementsAre(8, 9));
  EXPECT_THAT([&] { design_of(table_of("a,c\n.1,x\n.2,x\n.3,y\n"), ordered); },
              refuses("split", "sorted by class"));
  const auto dated = [](int step) {
    return table_of(text_of(
        "on,c", 10, [=](int row) { return fmt::format("2021-03-{},{}", 20 + step * row, "xy"[row % 2]); }));
  };
  EXPECT_THAT([&] { design_of(dated(-1), ordered); }, refuses("split", "run backwards"));
  EXPECT_THAT(split_of(design_of(dated(1), ordered), 1).test, ElementsAre(7, 8, 9));
}

TEST(TableDesign, TuningSeesNoGroupThatAnyRunIsTestedOn) {
  const table::Table read = table_of(patients(120, 2));
  for (Keys keys : {Keys{}, Keys{{"folds", 5.0}}, Keys{{"split", "ordered"}}}) {
    keys["tuning_rows"] = 0.3;
    const table::Design design = design_of(read, keys);
    RowSet tested, seen;
    for (int seed = 1; seed <= 50; ++seed) {
      const table::Split split = split_of(design, seed);
      EXPECT_EQ(split.training.size() + split.test.size(), 120);
      for (const std::uint32_t row : split.test) tested.insert(row / 2);
      Random layout(seed);
      const auto [training, test] = design.for_tuning(0, layout);
      EXPECT_FALSE(test.empty());
      for (const std::uint32_t row : training) seen.insert(row / 2);
      for (const std::uint32_t row : test) seen.insert(row / 2);
    }
    EXPECT_TRUE(std::ranges::none_of(seen, [&](std::uint32_t patient) { return tested.contains(patient); }));
    EXPECT_EQ(seen.size() + tested.size(), 60);
  }
  Random layout;
  EXPECT_THAT([&] { return design_of(read).for_tuning(0, layout); },
              refuses("tuning_rows", "rows of its own"));
}

TEST(TableDesign, ATestFileIsNotTheTrainingFileAndItsOverlapIsCounted) {
  const Sandbox box;
  const auto notes = [&](const std::string& training, const std::string& test) {
    const table::Table read = table_of(training);
    const table::Table held = table::read_test_table(box.write("test", test), {}, read);
    return design_of(read, {}, &held).notes();
  };
  EXPECT_THAT([&] { notes(patients(20), patients(20)); }, refuses("test_file", "nothing is held out"));
  EXPECT_THAT([&] { notes(patients(20), patients(8)); }, refuses("test_file", "nothing is held out"));
  EXPECT_THAT([&] { notes("a,c\n0,x\n1,y\n0,x\n", "c,a\ny,1\nx,0\nx,0\n"); },
              refuses("test_file", "nothing"));
  EXPECT_THAT(notes("a,c\n0,x\n1,y\n0,x\n", "a,c\n1,y\n0,x\n"), ElementsAre(HasSubstr("2 of the 2")));
  EXPECT_THAT(notes(patients(20, 3), patients(30, 3)),
              ElementsAre("20 of the 30 test rows have the features of a training row",
                          "21 of the 30 test rows have the 'patient_id' of a training row"));
}

}  // namespace
}  // namespace metahill::testing
