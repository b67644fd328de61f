#include "tests/envs/table/read_as.hpp"

namespace metahill::testing {
namespace {

std::string arff(const std::string& attributes, const std::string& rows) {
  return "% note\n@RELATION r\n" + attributes + "@data\n" + rows;
}

TEST(Arff, ReadsDenseAndSparseRowsWithWeightsAndComments) {
  const std::string content = arff("@attribute 'a a' real\n@attribute b numeric {2}\n@attribute c { x, y}\n",
                                   "1.5,-2,x% why not\n0.25, ?, y, {0.5} % light\n{1 4}, {3}\n");
  EXPECT_EQ(read_as(content), "1.5 -2 x|0.25 nan y|0 4 x|");
  EXPECT_THAT(notes_of(table_of(content)), HasSubstr("weights are not used"));
  EXPECT_THAT(read_as(content + "1,2,x,{a}\n"), HasSubstr(":10: a row's weight"));
  EXPECT_THAT(read_as(content + "1,2,z\n"), HasSubstr(":10: 'z' is not among the values"));
}

TEST(Arff, OnlyABareQuestionMarkIsMissing) {
  EXPECT_EQ(read_as(arff("@attribute a {'?',NA,'it\\'s','a\\tb','5\\%'}\n@attribute c {x,'?'}\n",
                         "'?',x\n?,'?'\nNA,x\n\"it's\",x\n'a\\tb',x\n'5%',x\n")),
            "? x|nan ?|NA x|it's x|a\tb x|5% x|");
}

TEST(Arff, EscapesAreThoseOfJavasStreamTokenizer) {
  const auto value = [](const std::string& text) {
    return read_as(arff("@attribute a string\n@attribute c {x,y}\n", "?,x\n?,y\n" + text + ",x\n"));
  };
  EXPECT_EQ(value(R"('\101\351\1012\477\8')"), "nan x|nan y|AéA2'78 x|");
  EXPECT_EQ(value(R"('\u00e9\a\b\f\v\\')"), "nan x|nan y|u00e9\a\b\f\v\\ x|");
  EXPECT_THAT(value(R"('a\')"), HasSubstr("never closed"));
}

TEST(Arff, TheLastAttributeIsTheLabel) {
  const auto label = [](const std::string& last) {
    return table_of(arff("@attribute class {1,2}\n@attribute last " + last + "\n", "1,0\n2,1\n")).label.name;
  };
  EXPECT_EQ(label("{0,1}"), "last");
  EXPECT_EQ(label("numeric"), "class");
  EXPECT_EQ(read_as(arff("@attribute a {p,q}\n@attribute y numeric\n", "p,0\nq,1\n")), "p 0|q 1|");
}

TEST(Arff, DatesAreNumbers) {
  EXPECT_EQ(read_as(arff("@attribute a date\n@attribute b date \"dd/MM/yyyy HH:mm\"\n@attribute c {x,y}\n",
                         "2021-09-21T00:00:07,'01/09/2021 00:01',x\n?,?,y\n")),
            "1632182407 1630454460 x|nan nan y|");
}

TEST(Arff, ManyAttributesAreNotTakenForManyRows) {
  const std::string attributes =
      text_of("", 23'000, [](int i) { return fmt::format("@attribute g{} real", i); });
  const table::Table read = table_of(arff(attributes + "@attribute c {x,y}\n", "{5 1.5}\n{23000 y}\n"));
  EXPECT_EQ(read.features.size(), 23'000);
  EXPECT_EQ(read.values.row(0)[5], 1.5);
}

TEST(Libsvm, AnOmittedIndexIsZero) {
  EXPECT_EQ(read_as("+1 1:0.5 3:2 # why\n-1 qid:4 2:1.5 \n1\n"), "0.5 0 2 +1|0 1.5 0 -1|0 0 0 +1|");
  EXPECT_THAT(read_as("1 1:1\n2 3:1 2:1\n"), HasSubstr(":2: indices must rise"));
}

TEST(Libsvm, AFileOfMostlyZerosHoldsOnlyTheRest) {
  const table::Table read = table_of("1 2:0.5 7:9 900:2\n2 40:1.5\n", {.ignore = {"7"}});
  EXPECT_EQ(read.features.size(), 899);
  std::vector<std::string> held;
  read.values.for_each_held(0, [&](std::size_t feature, float value) {
    held.push_back(fmt::format("{}:{}", read.features[feature].name, value));
  });
  EXPECT_THAT(held, ElementsAre("2:0.5", "900:2"));
}

}  // namespace
}  // namespace metahill::testing
