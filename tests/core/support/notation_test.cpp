#include "metahill/support/notation.hpp"

#include <cmath>

#include <gtest/gtest.h>

namespace metahill::testing {
namespace {

TEST(Notation, ReadsSignsOfCurrencyAndPercent) {
  const Notation notation{.grouped = true};
  for (const auto& [text, value] : std::vector<std::pair<std::string, double>>{{"$1,562.5", 1562.5},
                                                                               {"-$5", -5},
                                                                               {"$-5", -5},
                                                                               {"($5)", -5},
                                                                               {"7\u00A0€", 7},
                                                                               {"£ 3", 3},
                                                                               {"12.5%", 0.125},
                                                                               {"－５．２５", -5.25},
                                                                               {"\u22122 %", -0.02}}) {
    EXPECT_EQ(notation.read(text).value_or(Amount{NAN}).value, value) << text;
  }
  for (const char* text : {"$", "%", "(5)", "--5", "$5%", "1,23", "5 kg", "5²", "5-", ""})
    EXPECT_FALSE(notation.read(text)) << text;
}

}  // namespace
}  // namespace metahill::testing
