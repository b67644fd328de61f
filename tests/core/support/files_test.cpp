#include "metahill/support/files.hpp"

#include <gmock/gmock.h>

#include "metahill/support/digest.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/installation.hpp"
#include "metahill/support/program.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

TEST(Files, AFileIsReplacedWholeAndLeavesNoDraft) {
  const Sandbox box;
  write_file(box.path("f"), "a longer first text");
  write_file(box.path("f"), std::string("a\0b", 3));
  EXPECT_EQ(read_file(box.path("f")), std::string("a\0b", 3));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(box.path()), {}), 1);
  EXPECT_THROW(write_file(box.path("absent/f"), ""), std::runtime_error);
}

TEST(Files, ReadingNamesTheFileAndTheCause) {
  const Sandbox box;
  const auto refuses = [](const std::filesystem::path& path, const char* cause) {
    EXPECT_THAT([&] { return read_file(path, 1); },
                ::testing::ThrowsMessage<InputError>(
                    ::testing::AllOf(::testing::HasSubstr(path.string()), ::testing::HasSubstr(cause))));
  };
  const std::string mib(1U << 20U, 'x');
  EXPECT_EQ(read_file(box.write("full", mib), 1).size(), mib.size());
  refuses(box.write("over", mib + "x"), "limit of 1 MiB");
  refuses(box.path("absent"), "No such file");
}

TEST(Digest, AFileHasTheDigestOfItsContent) {
  const Sandbox box;
  const std::string content(200'000, 'x');
  EXPECT_EQ(digest_file(box.write("f", content)), digest(content));
  EXPECT_NE(digest(content), digest(content + "x"));
}

TEST(Program, GetsItsInputAndReportsFailure) {
  EXPECT_EQ(run_program({"cat"}, "text"), "text");
  EXPECT_THROW((void)run_program({"false"}, ""), std::runtime_error);
  EXPECT_THROW((void)run_program({"no-such-program"}, ""), InputError);
}

TEST(Program, AShellReadsAQuotedWordBackUnchanged) {
  for (const std::string word : {"plain.txt", "", "two words", "it's $HOME; `id` *"})
    EXPECT_EQ(run_program({"sh", "-c", "printf '[%s]' " + shell_word(word)}, ""), "[" + word + "]");
}

TEST(Installation, HoldsTheCommand) {
  EXPECT_TRUE(equivalent(installation_folder() / "bin/metahill", command_path()));
}

}  // namespace
}  // namespace metahill::testing
