#include <cstdlib>
#include <sstream>

#include <fmt/format.h>

#include "apps/command.hpp"
#include "metahill/check/scaffold.hpp"

namespace metahill::cli {
namespace {

class New final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("kind", kind_, "learner or environment");
    arguments.required("name", name_, "What studies will call it");
  }

  int run() override {
    scaffold(kind_, name_, name_, command());
    fmt::print("Wrote {0}/. Edit {0}/{1}.cpp; {0}/README.md has the three commands.\n", name_, kind_);
    return exit_done;
  }

 private:
  /// "metahill", if that is what the PATH finds; else this program's own path.
  static std::string command() {
    const std::filesystem::path own = std::filesystem::read_symlink("/proc/self/exe");
    const char* path = std::getenv("PATH");
    std::istringstream folders(path != nullptr ? path : "");
    std::error_code ignored;
    for (std::string folder; std::getline(folders, folder, ':');) {
      if (std::filesystem::exists(folder + "/metahill", ignored))
        return equivalent(own, folder + "/metahill", ignored) ? "metahill" : own.string();
    }
    return own;
  }

  std::string kind_, name_;
};

const Registered<New> new_command("new", "Start a plug-in project in ./NAME");

}  // namespace
}  // namespace metahill::cli
