#include <gtest/gtest.h>

#include "metahill/support/errors.hpp"
#include "metahill/support/numbers.hpp"

namespace metahill {
namespace {

TEST(ParseNumber, ReadsDecimalsAsPeopleTypeThem) {
  EXPECT_EQ(parse_number("1e-3"), 0.001);
  EXPECT_EQ(parse_number("+.5"), 0.5);
  EXPECT_EQ(parse_number("010"), 10);
}

TEST(ParseNumber, RefusesAnythingElse) {
  for (const char* text : {"", "0,5", "1 ", "nan", "inf", "23e2345", "0x10", "+-1"}) {
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
  }
}

TEST(Suggest, NamesTheNearestOnlyWhenItIsNear) {
  const std::vector<std::string> known{"gain", "eta"};
  EXPECT_EQ(suggest("gian", known), "did you mean 'gain'? Choose from: gain, eta");
  EXPECT_EQ(suggest("temperature", known), "choose from: gain, eta");
}

}  // namespace
}  // namespace metahill
