#include "metahill/check/check.hpp"

#include <fmt/format.h>

#include "apps/study_options.hpp"
#include "metahill/study/load.hpp"

namespace metahill::cli {
namespace {

class Check final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("name", name_, "As `metahill list` shows it");
    arguments.repeated("--set", settings_, "KEY=VALUE for one of its parameters");
    arguments.flag("--json", json_, "Print the results as JSON");
    declare_plugins(arguments, plugins_);
  }

  int run() override {
    load_plugins(plugins_);
    const std::vector<CheckResult> results =
        check(settings_.empty() ? Component{name_} : parse_component(name_, settings_));
    fmt::print("{}", json_ ? check_json(name_, results) : check_text(results));
    return passes(results) ? exit_done : exit_failed;
  }

 private:
  std::string name_;
  Texts settings_, plugins_;
  bool json_ = false;
};

const Registered<Check> check_command("check", "Run the conformance suite on a learner or an environment");

}  // namespace
}  // namespace metahill::cli
