#include "envs/table/identifiers.hpp"
#include "tests/envs/table/read_as.hpp"

namespace metahill::testing {
namespace {

/// What becomes of a column with these values in 60 rows, whose classes are sorted or not.
std::string fate_of(const std::string& name, const std::function<int(int)>& value, bool sorted) try {
  const table::Table read = table_of(text_of("x," + name + ",c", 60, [&](int row) {
    return fmt::format("{}.5,{},{}", row % 7, value(row), (sorted ? row / 30 : row % 2) == 0 ? "p" : "q");
  }));
  return read.features.size() == 2 ? "kept" : "left out";
} catch (const InputError&) {
  return "refused";
}

TEST(TableIdentifiers, AreKnownByName) {
  for (const char* name : {"id", "PassengerId", "sample_ID", "Unnamed: 0", "Subject", "patient no"})
    EXPECT_TRUE(table::names_identifier(name)) << name;
  for (const char* name : {"acid", "width", "patient age", "year", ""})
    EXPECT_FALSE(table::names_identifier(name)) << name;
}

TEST(TableIdentifiers, AreKnownByTheirValues) {
  EXPECT_EQ(fate_of(
                "n", [](int row) { return row * 7 % 60 + 1; }, false),
            "left out");
  EXPECT_EQ(fate_of(
                "sample", [](int row) { return row * 7919 % 10'007; }, false),
            "left out");
  EXPECT_EQ(fate_of(
                "row", [](int row) { return row % 21 + 1; }, false),
            "kept");
}

TEST(TableIdentifiers, TheFirstColumnOfAFileWithNoHeaderMayBeEither) {
  const auto line = [](int row) {
    return fmt::format("{},0.{},{}", row * 7919 % 10'007, row % 7, row % 2 == 0 ? "p" : "q");
  };
  EXPECT_THAT(read_as(text_of("", 60, line)), HasSubstr("'column 1' may be an identifier"));
  EXPECT_EQ(table_of(text_of("", 60, line), {.keep = {"1"}}).features.size(), 2);
}

TEST(TableIdentifiers, ACountIsInDoubtOnlyIfItSortsTheClasses) {
  const auto counting = [](int row) { return 1950 + row; };
  EXPECT_EQ(fate_of("specimen", counting, true), "refused");
  EXPECT_EQ(fate_of("specimen", counting, false), "kept");
  EXPECT_EQ(fate_of("year", counting, true), "kept");
  EXPECT_EQ(fate_of(
                "stamp", [](int row) { return 1'700'000'000 + row; }, true),
            "kept");
}

TEST(TableLabel, IsRefusedIfItIsContinuous) {
  const auto labelled = [](const std::function<double(int)>& label,
                           const table::ReadOptions& options = {.label = "y"}) {
    return read_as(text_of("x,y", 90, [&](int row) { return fmt::format("0.{},{}", row % 7, label(row)); }),
                   options);
  };
  const auto price = [](int row) { return 10 + row % 13 * 0.5; };
  EXPECT_THAT(labelled(price), HasSubstr("is continuous, with 13 different numbers"));
  EXPECT_THAT(labelled([](int row) { return row == 0 ? 999 : row % 30 * 7; }), HasSubstr("is continuous"));
  EXPECT_THAT(labelled(price, {.label = "y", .categorical = {"y"}}), HasSubstr("10.5|"));
  EXPECT_THAT(labelled([](int row) { return row % 3 * 0.5; }), HasSubstr("0.5|"));
  EXPECT_THAT(labelled([](int row) { return row % 26; }), HasSubstr("25|"));
  EXPECT_THAT(labelled([](int /*row*/) { return 1; }), HasSubstr("one class only"));
}

TEST(TableLabel, IsContinuousHoweverItsNumbersAreWritten) {
  const auto labelled = [](const char* form, const std::string& last_row = "") {
    const auto line = [&](int row) {
      return fmt::format("{};", row % 7) + fmt::format(fmt::runtime(form), row % 13 - 4);
    };
    return read_as(text_of("x;y", 90, line) + last_row, {.label = "y"});
  };
  for (const char* form : {"${}.5", "{}.5%", "{},5", "{}.5 kg", "USD {}.50"})
    EXPECT_THAT(labelled(form), HasSubstr("is continuous")) << form;
  EXPECT_THAT(labelled("{}.5", "1;unknown\n"), HasSubstr("is continuous"));
  EXPECT_THAT(labelled("E{}.5"), HasSubstr("E8.5|"));
  EXPECT_THAT(labelled("class {}"), HasSubstr("class 8|"));
  EXPECT_THAT(labelled("{0}.5 to {0}.9"), HasSubstr("8.5 to 8.9|"));
}

TEST(TableFeatures, ManyCategoriesWithDigitsGetANote) {
  const auto notes = [](const char* form, const table::ReadOptions& options = {.label = "c"}) {
    const auto line = [&](int row) {
      return fmt::format(fmt::runtime(form), 10 + row % 12) + (row % 5 < 2 ? ",p" : ",q");
    };
    return notes_of(table_of(text_of("v,c", 48, line), options));
  };
  for (const char* form : {"Sep-{}", "09/20{}", "2021-09-{} 10:00:00 EST", "USD {}.50"})
    EXPECT_THAT(notes(form), HasSubstr("'v' is read as 12 categories")) << form;
  EXPECT_THAT(notes("Sep-{}", {.label = "c", .keep = {"v"}}), HasSubstr("categories"));
  EXPECT_EQ(notes("Sep-{}", {.label = "c", .categorical = {"v"}}), "");
}

TEST(TableFeatures, AnEmptyColumnIsLeftOutAndTextComesLast) {
  EXPECT_EQ(read_as("hue,none,a,c\nred,,0.5,x\nblue,,1.5,y\n", {.label = "c"}), "0.5 red x|1.5 blue y|");
  EXPECT_THAT(read_as("id,c\n1,x\n2,y\n"), HasSubstr("no column is left"));
}

TEST(TableIdentifiers, SubjectsWhoEachHaveOneClassAreInDoubtUnderAnyName) {
  const std::string mice = text_of("x,mouse,c", 90, [](int row) {
    return fmt::format("{}.5,{},{}", row % 7, 101 + row / 3, row / 6 % 2 == 0 ? "p" : "q");
  });
  EXPECT_THAT(read_as(mice), HasSubstr("Name it in 'groups'"));
  EXPECT_EQ(table_of(mice, {.groups = "mouse"}).features.size(), 1);
  EXPECT_EQ(table_of(mice, {.keep = {"mouse"}}).features.size(), 2);
  EXPECT_EQ(fate_of(
                "age", [](int row) { return 20 + row / 3; }, true),
            "kept");
}

}  // namespace
}  // namespace metahill::testing
