#include <nlohmann/json.hpp>

#include "tests/envs/table/read_as.hpp"

namespace metahill::testing {
namespace {

TEST(TableLayout, FilesAsPeopleSaveThemReadAlike) {
  for (const char* content :
       {"a,b,c\n1.5,-2,x\n0.25,NA,y\n3.5,4,x\n", "1.5,-2,x\n.25,?,y\n3.5,4,x",
        "\xEF\xBB\xBF\"a\",\"b\",\"c\"\r\n\"1.5\",-2,\"x\"\r\n\r\n0.25,,y\r\n3.5,4,x\r\n,,\r\n",
        "a;b;c\n1,5;-2;x\n0,25;NA;y\n3,5;4;x\n", "a\tb\tc\n1.5\t-2\tx\n2.5e-1\t\ty\n3.5\t+4\tx\n",
        "sep=|\na|b|c\n1.5|-2|x\n0.25|na|y\n3.5|4|x\n", "# a b c\n 1.5  -2 x\n0.25 -nan y\n 3.5   4 x\n",
        "Survey of 2026\n\na, b, c\n1.5, -2, x\n0.25, Null, y\n3.5, 4, x\n",
        "a,b,c\nmm,kg,\n1.5,-2,x\n0.25,n/A,y\n3.5,4,x\nTotal,2,\n",
        "Q1,Q2,Q3\nHow long?,How heavy?,Which?\n{q1},{q2},{q3}\n1.5,-2,x\n0.25,,y\n3.5,4,x\n",
        "id,a,b,c\n1,1.5,-2,x\n2,0.25,NA,y\n3,3.5,4,x\n"}) {
    EXPECT_EQ(read_as(content), "1.5 -2 x|0.25 nan y|3.5 4 x|") << content;
  }
  EXPECT_EQ(read_as("a,b,c\n.5,7,x\na,b,c\n1.5,7,y\n2.5,7,x\n"), "0.5 7 x|1.5 7 y|2.5 7 x|");  // two, joined
}

TEST(TableLayout, ASecondHeaderRowIsNoClass) {
  const std::string rows = "9031,Yes,No,Male\n8127,No,Yes,Female\n7555,No,No,Male\n7012,Yes,Yes,Female\n";
  const std::string header = "RespondentID,Smokes,Cycles,Gender\n";
  const table::Table read = table_of(header + ",Response,Response,Response\n" + rows, {.label = "Gender"});
  EXPECT_EQ(read.rows(), 4);
  EXPECT_THAT(read.label.categories, ElementsAre("Female", "Male"));
  EXPECT_THAT(notes_of(read), HasSubstr("line 2 ('Response') is left out"));
  EXPECT_EQ(table_of(header + ",Yes,No,Other\n" + rows, {.label = "Gender"}).rows(), 5);
}

TEST(TableLayout, ASecondHeaderRowMayHaveOneWord) {
  const std::string rows = "0.5,2,a\n0.7,3,b\n0.1,2,a\n0.2,5,b\n";
  for (const char* header : {"x,z,y\n,,Response\n", "x,z,y\nc,c,d\n,,class\n"})
    EXPECT_EQ(read_as(header + rows), "0.5 2 a|0.7 3 b|0.1 2 a|0.2 5 b|") << header;
  EXPECT_EQ(table_of("x,y\n,Response\np,a\nq,b\np,a\nq,b\n", {.label = "y"}).rows(), 4);
  for (const char* row : {",,a\n", "NA,NA,rare\n"})
    EXPECT_EQ(table_of("x,z,y\n" + (row + rows)).rows(), 5) << row;
}

TEST(TableLayout, WhatIsAmbiguousOrBrokenIsRefusedWithItsCause) {
  EXPECT_THAT(read_as("a,b\n0.5,1\n0.7,2\n0.1,1\n"), HasSubstr("set 'label'"));
  EXPECT_THAT(read_as("a,2020,c\n0.5,1,x\n0.7,2,y\n0.1,1,x\n"), HasSubstr("Set 'header'"));
  EXPECT_THAT(read_as("a,c\n0.5,caf\xE9\n0.7,y\n"), HasSubstr("encoding"));
  EXPECT_THAT(read_as("a,b,c\n0.5,1,x\n0.7,2,y\n0.6,3,y\n0.1,x\n"), HasSubstr(":5: the row has 2 values"));
  EXPECT_THAT(read_as("a,c\n0.5,x\n0.6,y\n0.7,\"y\n"), HasSubstr(":4: a quote is opened"));
  EXPECT_THAT(read_as(""), HasSubstr("empty"));
}

TEST(TableLayout, RowsKeepTheirNumbersPastThoseWithNoClass) {
  const table::Table read = table_of("a,c\n0.1,x\n0.2,\n0.3,NA\n0.4,y\n0.5,x\n");
  EXPECT_EQ(read.number_in_file(0), 1);
  EXPECT_EQ(read.number_in_file(1), 4);
  EXPECT_THAT(notes_of(read), HasSubstr("2, the first on line 3"));
}

TEST(TableCommand, ShowsHowColumnsAreReadAndTakesNamesWithCommas) {
  const Sandbox box;
  box.write("t.csv",
            "\"id, old\",\"mass, g\",n,pay,day,c\n7,1.5,1,$5,2021-09-21,a\n9,2.5,2,$6,2021-09-22,b\n");
  const std::string shown =
      box.output({"table", "t.csv", "--label", "c", "--keep", "id, old", "--categorical", "mass, g,n"});
  EXPECT_EQ(nlohmann::json::parse(shown)["read_as"], nlohmann::json::parse(R"({
      "numbers": ["id, old"], "numbers in $": ["pay"], "dates as %Y-%m-%d": ["day"],
      "categories": ["mass, g", "n"]})"));
}

TEST(TableTestFile, IsMatchedByNameAndReadAsTheTrainingFileWas) {
  const Sandbox box;
  const table::Table training = table_of("t,hue,c\n1700000001,red,x\n1700000005,blue,y\n", {.label = "c"});
  const auto test = [&](const std::string& content) {
    return table::read_test_table(box.write("test", content), {.label = "c"}, training);
  };
  const table::Table read = test("C,Hue,t\ny,red,1700000004\nz,pink,1700000002\n");
  EXPECT_THAT(read.values.row(0), ElementsAre(3, 1));
  EXPECT_THAT(read.classes, ElementsAre(1, 2));
  EXPECT_THAT(notes_of(read), HasSubstr("lacks the class 'z'"));
  EXPECT_THAT([&] { test("c,t\ny,1\nx,2\n"); },
              ThrowsMessage<InputError>(HasSubstr("lacks the training file's column 'hue'")));
}

}  // namespace
}  // namespace metahill::testing
