#include <cmath>

#include <gmock/gmock.h>

#include "envs/table/table.hpp"
#include "metahill/support/errors.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::HasSubstr;

/// Each row's values and class, or the refusal.
std::string read_as(const std::string& content, const table::ReadOptions& options = {}) try {
  const table::Table read = table::read_table(Sandbox().write("t", content), options);
  std::ostringstream text;
  for (std::size_t row = 0; row < read.rows(); ++row) {
    for (const float value : read.values.row(row)) text << (std::isnan(value) ? NAN : value) << ' ';
    text << read.label.categories[read.classes[row]] << '|';
  }
  return text.str();
} catch (const InputError& error) {
  return error.what();
}

TEST(TableReading, FilesAsPeopleSaveThemReadAlike) {
  const char* arff =
      "% note\n@relation r\n@attribute 'a a' real\n@attribute b numeric\n@attribute c { x, "
      "y}\n@data\n1.5,-2,x\n0.25,?,y\n3.5,4,x\n";
  for (const char* content :
       {"a,b,c\n1.5,-2,x\n0.25,NA,y\n3.5,4,x\n", "1.5,-2,x\n.25,?,y\n3.5,4,x",
        "\xEF\xBB\xBF\"a\",\"b\",\"c\"\r\n\"1.5\",-2,\"x\"\r\n\r\n0.25,,y\r\n3.5,4,x\r\n,,\r\n",
        "a;b;c\n1,5;-2;x\n0,25;NA;y\n3,5;4;x\n", "a\tb\tc\n1.5\t-2\tx\n2.5e-1\t\ty\n3.5\t+4\tx\n",
        "Survey of 2026\n\na, b, c\n1.5, -2, x\n0.25, NA, y\n3.5, 4, x\n",
        "id,a,b,c\n1,1.5,-2,x\n2,0.25,NA,y\n3,3.5,4,x\n", arff}) {
    EXPECT_EQ(read_as(content), "1.5 -2 x|0.25 nan y|3.5 4 x|") << content;
  }
}

TEST(TableReading, AnOmittedLibsvmIndexIsZero) {
  EXPECT_EQ(read_as("+1 1:0.5 3:2 \n-1 2:1.5 \n"), "0.5 0 2 +1|0 1.5 0 -1|");
}

TEST(TableReading, WhatIsAmbiguousIsRefusedWithItsOption) {
  EXPECT_THAT(read_as("a,b\n0.5,1\n0.7,2\n0.1,1\n"), HasSubstr("set 'label'"));
  EXPECT_THAT(read_as("a;c\n1,250;x\n2,500;y\n"), HasSubstr("'decimal'"));
  EXPECT_THAT(read_as("a,c\n0.5,Yes\n0.7,yes\n0.1,no\n"), HasSubstr("spellings"));
  EXPECT_THAT(read_as("a,c\n0.5,caf\xE9\n0.7,y\n"), HasSubstr("encoding"));
  EXPECT_EQ(read_as("a,c\n0.5,caf\xE9\n0.7,y\n", {.encoding = "windows-1252"}), "0.5 café|0.7 y|");
  EXPECT_THAT(read_as("a,b,c\n0.5,1,x\n0.7,2,y\n0.6,3,y\n0.1,x\n"), HasSubstr(":5"));
}

TEST(TableReading, WhatTheFuzzerFoundIsRefused) {
  EXPECT_THAT(read_as("@r\x11lock\n\u00A01,77777\n"), HasSubstr("unusual spaces"));
}

}  // namespace
}  // namespace metahill::testing
