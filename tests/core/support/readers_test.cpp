#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "metahill/support/errors.hpp"
#include "metahill/support/record_reader.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using namespace std::string_literals;

std::vector<std::string> lines_of(const std::string& content, const std::string& encoding = "UTF-8") {
  const Sandbox box;
  LineReader reader(box.write("text", content), encoding);
  reader.next();
  reader.restart();
  std::vector<std::string> lines;
  while (const auto line = reader.next()) lines.emplace_back(*line);
  return lines;
}

/// Each record as "LINE: CELL|CELL".
std::vector<std::string> records_of(const std::string& content, char separator = ',') {
  const Sandbox box;
  LineReader lines(box.write("text", content));
  std::vector<std::string> shown;
  for (RecordReader records(lines, separator); records.next();)
    shown.push_back(fmt::format("{}: {}", records.first_line(), fmt::join(records.cells(), "|")));
  return shown;
}

std::string from_hexadecimal(const std::string& digits) {
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2)
    bytes += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
  return bytes;
}

TEST(LineReader, TakesEveryLineEndingAndAByteOrderMark) {
  EXPECT_THAT(lines_of("\xEF\xBB\xBFx\r\ny\r\rz\nlast"), ElementsAre("x", "y", "", "z", "last"));
  EXPECT_THAT(lines_of(""), ElementsAre());
}

TEST(LineReader, KeepsLinesWholeAcrossBlocks) {
  std::string content;
  for (int line = 0; line < 200'000; ++line) content += "x\r\n";
  EXPECT_EQ(lines_of(content), std::vector<std::string>(200'000, "x"));
  EXPECT_THAT([] { lines_of(std::string(3 * LineReader::longest_line, 'x')); },
              ThrowsMessage<InputError>(HasSubstr("text:1: the line is longer than the limit")));
}

TEST(LineReader, DecodesTheEncodingThatItIsGiven) {
  EXPECT_THAT(lines_of("caf\xE9\n", "windows-1252"), ElementsAre("café"));
  EXPECT_THAT(lines_of("\xFF\xFEx\0\n\0y\0"s, "UTF-16"), ElementsAre("x", "y"));
  EXPECT_THAT([] { lines_of("x", "Klingon"); }, ThrowsMessage<InputError>(HasSubstr("unknown encoding")));
}

TEST(LineReader, UnpacksAFileAndRefusesADamagedOne) {
  const auto damaged = ThrowsMessage<InputError>(HasSubstr("it is damaged or cut short"));
  // "a,b\n1,2\n" from gzip, bzip2 and xz, and the place of its checksum.
  for (const auto& [digits, checksum] :
       {std::pair{"1f8b08000000000000034bd449e232d431e202007b07970a08000000", 20},
        {"425a6839314159265359bf87407f00000359000010000430003000200030c00869b28823278bb9229c28485fc3a03f80",
         10},
        {"fd377a585a000004e6d6b4460200210116000000742fe5a3010007612c620a312c320a00be9cbd49b5122afe00012008bb1"
         "9"
         "d9bb1fb6f37d010000000004595a",
         36}}) {
    const std::string packed = from_hexadecimal(digits);
    EXPECT_THAT(lines_of(packed), ElementsAre("a,b", "1,2"));
    EXPECT_THAT(lines_of(packed + packed), ElementsAre("a,b", "1,2", "a,b", "1,2"));
    for (std::size_t size = 6; size < packed.size(); ++size)
      EXPECT_THAT([&] { lines_of(packed.substr(0, size)); }, damaged) << digits << " cut to " << size;
    std::string wrong = packed;
    wrong[checksum] ^= 1;
    EXPECT_THAT([&] { lines_of(wrong); }, damaged) << digits;
  }
}

TEST(RecordReader, FollowsQuotes) {
  EXPECT_THAT(records_of("a, b ,\n\n,,\n \"x,\"\"y\"\"\" ,\"two\r\nlines\",\"\"\n5'10\",z\n"),
              ElementsAre("1: a|b|", "4: x,\"y\"|two\nlines|", "6: 5'10\"|z"));
  EXPECT_THAT(records_of("\t\"a\"\t\tb\n", '\t'), ElementsAre("1: |a||b"));
}

TEST(RecordReader, CutsALongLineWhereverItsSeparatorsFall) {
  for (std::size_t first = 1; first < 140; ++first) {
    const std::string cell(first, 'x'), rest(70, 'y');
    EXPECT_THAT(records_of(fmt::format("{},,é,{},", cell, rest)),
                ElementsAre(fmt::format("1: {}||é|{}|", cell, rest)));
  }
}

TEST(RecordReader, TakesARunOfSpacesAsOneSeparator) {
  EXPECT_THAT(records_of(" 1  2\t3 \n \"a b\" \t\"\"  c \n", ' '), ElementsAre("1: 1|2|3", "2: a b||c"));
}

TEST(RecordReader, NamesTheLineOfAWrongQuote) {
  EXPECT_THAT([] { records_of("a\n\"b\nc\n"); },
              ThrowsMessage<InputError>(HasSubstr(":2: a quote is opened")));
  EXPECT_THAT([] { records_of("\"a\"b,c\n"); }, ThrowsMessage<InputError>(HasSubstr(":1: text follows")));
}

}  // namespace
}  // namespace metahill::testing
