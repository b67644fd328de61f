#include "support/sandbox.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <boost/algorithm/string/replace.hpp>
#include <sys/wait.h>

namespace metahill::testing {
namespace {

std::string shell_word(const std::string& text) {
  return "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

}  // namespace

Sandbox::Sandbox() {
  std::string pattern = std::filesystem::temp_directory_path() / "metahill-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  folder_ = pattern;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::filesystem::path Sandbox::write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

std::string Sandbox::read(const std::string& name) const {
  std::ostringstream content;
  content << std::ifstream(path(name), std::ios::binary).rdbuf();
  return content.str();
}

Finished Sandbox::metahill(const std::vector<std::string>& arguments, const std::string& input) const {
  const Sandbox streams;
  std::string line = "cd " + shell_word(folder_) + " && " + shell_word(command_path());
  for (const std::string& argument : arguments) line += " " + shell_word(argument);
  line += " <" + shell_word(streams.write("in", input)) + " >" + shell_word(streams.path("out")) + " 2>" +
          shell_word(streams.path("err"));
  const int status = std::system(line.c_str());
  return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

std::filesystem::path command_path() { return METAHILL_COMMAND; }

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(METAHILL_SOURCE_DIR) / relative;
}

}  // namespace metahill::testing
