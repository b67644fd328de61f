#include "envs/table/dates.hpp"
#include "tests/envs/table/read_as.hpp"

namespace metahill::testing {
namespace {

/// The values of one column as they are read, or the refusal.
std::string column_as(const std::vector<std::string>& cells, table::ReadOptions options = {}) {
  options.label = "c";
  options.header = true;
  std::string text = read_as(
      text_of("v,c", static_cast<int>(cells.size()),
              [&](int row) { return fmt::format("\"{}\",{}", cells[row], row % 2 == 0 ? "\x01" : "\x02"); }),
      options);
  std::erase_if(text, [](char letter) { return letter == '\x01' || letter == '\x02' || letter == '|'; });
  return text;
}

TEST(TableNotation, TheDecimalMarkNeedsEvidence) {
  EXPECT_EQ(column_as({"５．５", "－１２"}), "5.5 -12 ");
  EXPECT_EQ(column_as({"$531", "$1,562", "12"}), "531 1562 12 ");
  EXPECT_EQ(column_as({"1,250", "0,5"}), "1.25 0.5 ");
  EXPECT_EQ(column_as({"1,250", "0.5"}), "1250 0.5 ");
  EXPECT_THAT(column_as({"1,250", "2,500"}), HasSubstr("'decimal'"));
  EXPECT_EQ(column_as({"1,250", "2,500"}, {.decimal = '.'}), "1250 2500 ");
}

TEST(TableNotation, ALatePointAmongSemicolonsIsNotTakenForADecimalMark) {
  const std::string whole = text_of("v;c", 60'000, [](int row) { return row % 2 == 0 ? "7;x" : "8;y"; });
  EXPECT_THAT(read_as(whole + "1.000;x\n"), HasSubstr("the mark in '1.000'"));
  EXPECT_THAT(read_as(whole + "1.000;x\n0,5;y\n"), ::testing::EndsWith("1000 x|0.5 y|"));
}

TEST(TableColumn, HasOneUnit) {
  EXPECT_EQ(column_as({"12%", "0", "50 %"}), "0.12 0 0.5 ");
  EXPECT_THAT(column_as({"12%", "12"}), HasSubstr(":3: 'v' holds values in %, but also '12'"));
  EXPECT_EQ(column_as({"R$120,50", "R$ 1.200,00"}), "120.5 1200 ");
  EXPECT_THAT(column_as({"$5", "€6"}), HasSubstr("but also '€6'"));
}

TEST(TableColumn, MissingMarksComeInAnyCase) {
  EXPECT_EQ(column_as({"1.5", "na", "NAN", "Null", "N/a", "\u00A0NA"}), "1.5 nan nan nan nan nan ");
  EXPECT_EQ(column_as({"1.5", "-999", "Unknown"}, {.missing = {"-999", "unknown"}}), "1.5 nan nan ");
}

TEST(TableColumn, AMissingNumberMatchesByItsValue) {
  EXPECT_EQ(column_as({"1.5", "-999.0", "-999.00", "-9.99e2"}, {.missing = {"-999"}}), "1.5 nan nan nan ");
  EXPECT_EQ(column_as({"1,5", "-999", "-999,0"}, {.missing = {"-999.0"}}), "1.5 nan nan ");
  EXPECT_EQ(column_as({"$99", "99.0"}, {.missing = {"99"}}), "99 nan ");
  EXPECT_EQ(column_as({"099", "99.0"}, {.categorical = {"v"}, .missing = {"99"}}), "099 nan ");
}

TEST(TableColumn, CodesAreTextThoughSomeLookLikeNumbers) {
  const auto is_text = [](const std::string& content) {
    return table_of(content, {.label = "c"}).features.at(0).is_text();
  };
  EXPECT_TRUE(is_text("v,c\nQX 4410,x\n558201,y\n904417,x\nRB/2 771,y\n310555,x\n120984,y\n"));
  EXPECT_TRUE(is_text("v,c\n85123A,x\n71053,y\n84406B,x\n22752,y\n4E5,x\n"));
  EXPECT_TRUE(is_text("v,c\n170,x\n171a,y\n172,x\n172b,y\n"));
  EXPECT_TRUE(is_text("v,c\n1st,x\n2nd,y\n3rd,x\nCrew,y\n"));
}

TEST(TableColumn, AStrayWordNeverMakesCategoriesOfMeasurements) {
  for (const char* stray : {"unknown", "l2", "12 kg", "<0.5"})
    EXPECT_THAT(column_as({"10", "11", stray, "14"}),
                HasSubstr(fmt::format(":4: 'v' holds numbers, but '{}'", stray)));
  EXPECT_THAT(column_as({"1 kg", "2 kg", "3 kg", "4 kg", "5 kg", "6 kg"}),
              HasSubstr("holds numbers, but '1 kg'"));
  EXPECT_THAT(column_as({"1.5", "(0.7)"}), HasSubstr("starts with a minus"));
  EXPECT_THAT(column_as({"1.5", "Inf"}), HasSubstr("past the limit"));
  EXPECT_EQ(column_as({"10", "ten"}, {.categorical = {"v"}}), "10 ten ");
  std::vector<std::string> late(5000, "unknown");
  late.insert(late.end(), {"1.5", "2.5"});
  EXPECT_THAT(column_as(late), HasSubstr("opens with words such as 'unknown'"));
  std::fill_n(late.begin(), 5000, "");
  EXPECT_THAT(column_as(late), ::testing::EndsWith("nan 1.5 2.5 "));
}

TEST(TableColumn, SpellingsThatDifferOnlyInCaseNeedAnAnswer) {
  EXPECT_THAT(column_as({"Yes", "yes", "no"}), HasSubstr("spellings"));
  EXPECT_EQ(column_as({"Yes", "yes", "no"}, {.spellings = table::Spellings::merge}), "Yes Yes no ");
  EXPECT_EQ(column_as({"dark red", "dark\u00A0red"}), "dark red dark red ");
  EXPECT_EQ(column_as({"caf\u00E9", "cafe\u0301\u00A0"}), "café café ");
}

TEST(TableColumn, CodesThatAreEqualAsNumbersNeedAnAnswer) {
  const auto codes = [](const std::vector<std::string>& cells, table::Spellings spellings = {}) {
    return column_as(cells, {.categorical = {"v"}, .spellings = spellings});
  };
  EXPECT_THAT(codes({"1.1", "1.10"}), HasSubstr(":3: 'v' has both '1.1' and '1.10'"));
  EXPECT_THAT(codes({"0389", "389"}), HasSubstr("'spellings'"));
  EXPECT_THAT(codes({"1E2", "100"}), HasSubstr("'spellings'"));
  EXPECT_THAT(codes({"250.0", "250.00"}), HasSubstr("'spellings'"));
  EXPECT_EQ(codes({"1.1", "1.10"}, table::Spellings::distinct), "1.1 1.10 ");
  EXPECT_EQ(codes({"1.1", "1.10"}, table::Spellings::merge), "1.1 1.1 ");
  EXPECT_EQ(codes({"1.10", "1.2", "1E2"}), "1.10 1.2 1E2 ");
  EXPECT_EQ(codes({"1.0", "1", "+1", "1.000e+00"}), "1 1 1 1 ");
  EXPECT_THAT(read_as("v,c\n0.5,1.1\n0.7,1.10\n0.2,1.1\n0.3,1.10\n0.1,1.1\n", {.label = "c"}),
              HasSubstr("'c' has both"));
}

TEST(TableColumn, LargeValuesKeepTheirSmallDifferences) {
  EXPECT_EQ(column_as({"1700000043", "1700000015", "1700000016.5"}), "1700000043 1700000015 1700000016.5 ");
  const table::Table read = table_of("v,c\n52.5200081,x\n52.5200084,y\n");
  EXPECT_NEAR(read.values.row(1)[0] - read.values.row(0)[0], 3e-7, 1e-12);
}

// 2021-09-21 began at 1632182400, as `date -u -d 2021-09-21 +%s` says.
TEST(TableDates, AreSecondsHoweverTheyAreWritten) {
  for (const char* day : {"2021-09-21", "2021/9/21", "21.09.2021", "21/09/2021", "9/21/2021", "9/21/21",
                          "21 Sep 2021", "21-Sep-21", "September 21, 2021", "2021-09-21T00:00:00Z",
                          "2021-09-21 02:00+02:00", "9/21/2021 12:00 AM", "21 Sep 21", "21/Sep/2021",
                          "21Sep2021", "Tuesday, September 21, 2021", "Tue, 21 Sep 2021 00:00:00 +0000"}) {
    EXPECT_EQ(column_as({day, "NA"}), "1632182400 nan ") << day;
  }
  EXPECT_EQ(column_as({"2021-09-21 13:00:01.25", "2021-09-21"}), "1632229201.25 1632182400 ");
  EXPECT_EQ(column_as({"8:30", "13:00:01", "1:00 PM"}), "30600 46801 46800 ");
  EXPECT_EQ(column_as({"September 2021", "Oct 2021"}), "1630454400 1633046400 ");
  EXPECT_EQ(column_as({"16:9", "4:3"}), "16:9 4:3 ");
}

TEST(TableDates, TheColumnOrTheUserTellsTheDayFromTheMonth) {
  EXPECT_EQ(column_as({"01/09/2021", "21/09/2021"}), "1630454400 1632182400 ");
  EXPECT_THAT(column_as({"01/09/2021", "02/09/2021"}),
              HasSubstr("day from the month in '01/09/2021'; set 'dates'"));
  EXPECT_EQ(column_as({"09/01/2021", "09/02/2021"}, {.dates = table::DateOrder::month_first}),
            "1630454400 1630540800 ");
  EXPECT_THAT(column_as({"2021-02-27", "2021-02-28", "2021-02-30"}), HasSubstr(":4: 'v' holds dates"));
}

TEST(TableDates, YearsOfTwoDigitsMustNotStraddleThePivot) {
  EXPECT_THAT(column_as({"10-Jul-55", "07-Dec-72", "27-Mar-89"}), HasSubstr("run across 1969"));
  EXPECT_THAT(column_as({"12/31/68", "01/13/69"}), HasSubstr("run across 1969"));
  EXPECT_EQ(column_as({"01-Jan-99", "01-Jan-01"}), "915148800 978307200 ");
  const table::Table training = table_of("v,c\n01-Jan-70,x\n01-Jan-95,y\n01-Jan-22,x\n");
  EXPECT_THAT(notes_of(training), HasSubstr("'v' has years of two digits, which are read as 1969 to 2068"));
  EXPECT_THAT(
      [&] {
        return table::read_test_table(Sandbox().write("test", "v,c\n01-Jan-66,x\n01-Jan-67,y\n"), {},
                                      training);
      },
      ThrowsMessage<InputError>(HasSubstr("run across 1969")));
}

TEST(TableDates, JavasPatternsAreTranslated) {
  EXPECT_EQ(table::from_java_pattern("yyyy-MM-dd'T'HH:mm:ss.SSSXXX"), "%Y-%m-%dT%H:%M:%S");
  EXPECT_EQ(table::from_java_pattern("EEE d MMMM yy 'at' h:mm a"), "%a %d %b %y at %I:%M %p");
}

}  // namespace
}  // namespace metahill::testing
