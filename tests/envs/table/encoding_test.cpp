#include "envs/table/encoding.hpp"

#include "tests/envs/table/read_as.hpp"
#include "tests/support/near.hpp"

namespace metahill::testing {
namespace {

/// The senses of a row, with the encoding fitted to the first three.
std::vector<float> senses_of(const table::Table& read, std::size_t row, bool standardise = true) {
  std::vector<float> senses(table::Encoding::sense_names(read).size());
  table::Encoding(read, std::vector<std::uint32_t>{0, 1, 2}, standardise).encode(read.values, row, senses);
  return senses;
}

TEST(TableEncoding, IsFittedOnTheTrainingRows) {
  const table::Table read = table_of("a,hue,c\n1.5,red,x\n3.5,blue,y\nNA,red,x\n10.5,NA,y\n", {.label = "c"});
  EXPECT_THAT(table::Encoding::sense_names(read), ElementsAre("a", "hue=blue", "hue=red", "constant"));
  EXPECT_THAT(senses_of(read, 2), near({0, 0, 1, 1}));
  EXPECT_THAT(senses_of(read, 3), near({8, 0, 0, 1}));
  EXPECT_THAT(senses_of(read, 2, false), near({2.5, 0, 1, 1}));
}

TEST(TableEncoding, LargeValuesAreScaledByTheirDifferencesOrLeftAsTheyAre) {
  const table::Table read = table_of("t,c\n1700000001,x\n1700000003,y\nNA,x\n1700000005,y\n");
  EXPECT_THAT(senses_of(read, 3), near({3, 1}));
  EXPECT_THAT(senses_of(read, 3, false), ElementsAre(1.7e9F, 1));
  EXPECT_THAT(senses_of(read, 2, false), ElementsAre(1.7e9F, 1));
}

TEST(TableEncoding, SparseRowsGiveTheSensesOfDenseOnes) {
  const std::vector<std::string> rows{"1 1:2 5:?", "2 5:3 40:1", "1 1:-1", "2 5:7 9:4"};
  const table::Table sparse = table_of(fmt::to_string(fmt::join(rows, "\n")));
  std::string padding = "1";
  for (int index = 1; index < 40; ++index) padding += fmt::format(" {}:0", index);
  const table::Table dense = table_of(fmt::format("{}\n{}\n", fmt::join(rows, "\n"), padding));
  ASSERT_TRUE(sparse.values.is_sparse() && !dense.values.is_sparse());
  for (const bool standardise : {true, false}) {
    for (std::size_t row = 0; row < rows.size(); ++row)
      EXPECT_THAT(senses_of(sparse, row, standardise), near(senses_of(dense, row, standardise)));
  }
}

}  // namespace
}  // namespace metahill::testing
