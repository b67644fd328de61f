#include <fmt/format.h>

#include "apps/study_options.hpp"
#include "metahill/study/reference.hpp"

namespace metahill::cli {
namespace {

class List final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.flag("--json", json_, "With their parameters, as JSON");
    declare_plugins(arguments, plugins_);
  }

  int run() override {
    load_plugins(plugins_);
    fmt::print("{}", json_ ? list_json() : list_text());
    return exit_done;
  }

 private:
  std::vector<std::string> plugins_;
  bool json_ = false;
};

const Registered<List> list_command("list", "Show every learner and environment");

}  // namespace
}  // namespace metahill::cli
