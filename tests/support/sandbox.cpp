#include "tests/support/sandbox.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <sys/wait.h>
#include <unistd.h>

#include "metahill/support/program.hpp"

namespace metahill::testing {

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

std::string Sandbox::output(const std::vector<std::string>& arguments) const {
  const Finished finished = metahill(arguments);
  if (finished.status != 0)
    throw std::runtime_error(arguments[0] + " failed: " + finished.out + finished.err);
  return finished.out;
}

Finished Sandbox::run(const std::string& study, const std::string& out,
                      std::vector<std::string> options) const {
  options.insert(options.begin(),
                 {"run", write("study.yaml", study).filename(), "--out", out, "--no-report"});
  return metahill(options);
}

nlohmann::json Sandbox::rows(const std::string& name, const std::string& out) const {
  return nlohmann::json::parse(output({"export", out, "--table", name, "--format", "json"}));
}

int Sandbox::start(const std::vector<std::string>& arguments) const {
  std::string line = "cd " + shell_word(folder_) + " && exec " + shell_word(command_path());
  for (const std::string& argument : arguments) line += " " + shell_word(argument);
  line += " >background.log 2>&1";
  const int process = fork();
  if (process == 0) _exit(execl("/bin/sh", "sh", "-c", line.c_str(), nullptr));
  if (process < 0) throw std::runtime_error("cannot fork");
  return process;
}

int stop(int process, int signal) {
  int status = 0;
  kill(process, signal);
  waitpid(process, &status, 0);
  return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

std::string faulty_plugin() { return METAHILL_FAULTY_PLUGIN; }

std::filesystem::path command_path() { return METAHILL_COMMAND; }

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(METAHILL_SOURCE_DIR) / relative;
}

}  // namespace metahill::testing
