#include "metahill/check/scaffold.hpp"

#include <algorithm>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "metahill/api/registry.hpp"
#include "metahill/support/files.hpp"
#include "metahill/support/installation.hpp"
#include "metahill/support/program.hpp"

namespace metahill {
namespace {

/// "q-learning" gives QLearning.
std::string class_name(const std::string& name) {
  std::string joined;
  bool starts_word = true;
  for (const unsigned char c : name) {
    if (std::isalnum(c) != 0) joined += static_cast<char>(starts_word ? std::toupper(c) : c);
    starts_word = std::isalnum(c) == 0;
  }
  return joined;
}

}  // namespace

void scaffold(const std::string& kind, const std::string& name, const std::filesystem::path& folder,
              const std::string& command, Language language) {
  const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '-' || c == '_'; };
  if (kind != "learner" && kind != "environment")
    throw InputError(fmt::format("'{}' will not do; write learner or environment", kind));
  if (name.empty() || name.size() > 60 || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
      !std::ranges::all_of(name, plain)) {
    throw InputError(fmt::format(
        "the name '{}' will not do; start with a letter, and use up to 60 letters, digits, - and _", name));
  }
  if (learner_types().contains(name) || environment_types().contains(name) || name == "metahill") {
    throw InputError(fmt::format("the name '{}' is taken by a built-in", name));
  }
  if (exists(folder))
    throw InputError(fmt::format("{} exists, and is left alone; choose another name", folder.string()));
  create_directories(folder);
  // The suffix keeps a name such as `hebb2` or `point` clear of the api's own classes.
  const std::vector<std::pair<std::string, std::string>> words{
      {"My" + class_name(kind), class_name(name) + (kind == "learner" ? "Rule" : "World")},
      {"my-" + kind, name},  // after the class, as the name may be spelled like that
      {"\nmetahill ", "\n" + shell_word(command) + " "},
      {"find_package(metahill REQUIRED)",
       fmt::format("find_package(metahill REQUIRED HINTS [[{}]])", installation_folder().string())}};
  const std::filesystem::path examples =
      share_folder() / (language == Language::python ? "examples/python" : "examples");
  for (const auto& entry : std::filesystem::directory_iterator(examples / kind)) {
    if (!entry.is_regular_file()) continue;
    std::string text = read_file(entry.path());
    for (const auto& [from, to] : words) boost::replace_all(text, from, to);
    write_file(folder / boost::replace_all_copy(entry.path().filename().string(), "my-" + kind, name), text);
  }
}

}  // namespace metahill
