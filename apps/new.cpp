#include <cstdlib>
#include <sstream>

#include <fmt/format.h>

#include "apps/command.hpp"
#include "metahill/api/host.hpp"
#include "metahill/check/scaffold.hpp"

namespace metahill::cli {
namespace {

class New final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("kind", kind_, "learner or environment");
    arguments.required("name", name_, "What studies will call it");
    arguments.flag("--python", python_, "Write it in Python, not in C++");
  }

  int run() override {
    scaffold(kind_, name_, name_, command(), python_ ? Language::python : Language::cpp);
    if (python_) {
      fmt::print(
          "Wrote {0}/. Edit {0}/{0}.py, and then:\n  metahill check {0} --plugin {0}/{0}.py\n"
          "  metahill run {0}/study.yaml\n",
          name_);
    } else {
      fmt::print("Wrote {0}/. Edit {0}/{1}.cpp; {0}/README.md has the three commands.\n", name_, kind_);
    }
    return exit_done;
  }

 private:
  /// "metahill", if that is what the PATH finds; else this program's own path.
  static std::string command() {
    if (host() != nullptr) return "metahill";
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
  bool python_ = false;
};

const Registered<New> new_command("new", "Start a plug-in project in ./NAME");

}  // namespace
}  // namespace metahill::cli
