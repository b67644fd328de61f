#include "envs/table/plain_number.hpp"

#include <charconv>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "metahill/api/random.hpp"

namespace metahill::testing {
namespace {

/// Whether `read_plain` takes just what the standard library takes, and gives the same bits.
::testing::AssertionResult reads_as_standard(const std::string& text) {
  float expected = 0, value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), expected);
  const bool valid = error == std::errc{} && end == text.data() + text.size();
  if (table::read_plain(text, '.', value) == valid &&
      (!valid || std::bit_cast<std::uint32_t>(value) == std::bit_cast<std::uint32_t>(expected)))
    return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "'" << text << "' gave " << value;
}

TEST(PlainNumber, IsRoundedAsTheStandardLibraryRoundsIt) {
  Random random;
  for (int trial = 0; trial < 200'000; ++trial) {
    std::string text;
    for (std::size_t size = 1 + random.index(10); text.size() < size;)
      text += fmt::to_string(random.index(10));
    if (const std::size_t mark = random.index(12); mark <= text.size()) text.insert(mark, ".");
    ASSERT_TRUE(reads_as_standard(trial % 2 == 0 ? text : "-" + text));
  }
}

TEST(PlainNumber, TakesNoStrayByte) {
  for (const std::string number : {"", "7", ".", "-0", "1.5", "12345678", "0.0123456", "-1234.567"}) {
    ASSERT_TRUE(reads_as_standard(number));
    for (std::size_t at = 0; at < number.size(); ++at) {
      for (int byte = 0; byte < 256; ++byte) {
        if (byte == 'e' || byte == 'E') continue;  // an exponent may pass the limit
        ASSERT_TRUE(reads_as_standard(std::string(number).replace(at, 1, 1, static_cast<char>(byte))));
      }
    }
  }
}

TEST(PlainNumber, FollowsTheDecimalMarkAndTheLimit) {
  float value = 0;
  EXPECT_TRUE(table::read_plain("-2,25", ',', value));
  EXPECT_EQ(value, -2.25);
  for (const char* text : {"2.25", "1e31", "inf", "nan"})
    EXPECT_FALSE(table::read_plain(text, ',', value)) << text;
}

}  // namespace
}  // namespace metahill::testing
