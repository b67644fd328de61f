#include <fmt/format.h>

#include "apps/study_options.hpp"
#include "metahill/study/reference.hpp"

namespace metahill::cli {
namespace {

class Describe final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("name", name_, "As `metahill list` shows it");
    arguments.flag("--all", all_, "The whole reference, as Markdown");
    declare_plugins(arguments, plugins_);
  }

  int run() override {
    load_plugins(plugins_);
    if (all_ != name_.empty()) throw InputError("give a name, or --all");
    fmt::print("{}", all_ ? reference_markdown() : describe_text(name_));
    return exit_done;
  }

 private:
  std::vector<std::string> plugins_;
  std::string name_;
  bool all_ = false;
};

const Registered<Describe> describe_command("describe",
                                            "Show a learner's or environment's parameters and channels");

}  // namespace
}  // namespace metahill::cli
