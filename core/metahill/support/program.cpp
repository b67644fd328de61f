#include "metahill/support/program.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "metahill/support/errors.hpp"

namespace metahill {

std::string run_program(std::vector<std::string> arguments, const std::string& input) {
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  const File in(std::tmpfile(), std::fclose);
  const File out(std::tmpfile(), std::fclose);
  if (!in || !out || std::fwrite(input.data(), 1, input.size(), in.get()) != input.size() ||
      std::fseek(in.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_adddup2(&streams, fileno(in.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&streams, fileno(out.get()), STDOUT_FILENO);
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(), [](std::string& argument) { return argument.data(); });
  pid_t process = 0;
  const int error = posix_spawnp(&process, argv[0], &streams, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0)
    throw InputError(fmt::format("this needs the program `{}`: {}", arguments[0], std::strerror(error)));
  int status = 0;
  if (waitpid(process, &status, 0) < 0 || status != 0)
    throw std::runtime_error(fmt::format("`{}` failed", arguments[0]));

  std::string output(lseek(fileno(out.get()), 0, SEEK_END), '\0');
  output.resize(std::max<ssize_t>(0, pread(fileno(out.get()), output.data(), output.size(), 0)));
  return output;
}

std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_./").find(c) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return text;
  return "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

std::string shell_words(const std::vector<std::string>& texts) {
  std::string line;
  for (const std::string& text : texts) line.append(line.empty() ? "" : " ").append(shell_word(text));
  return line;
}

}  // namespace metahill
