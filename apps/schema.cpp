#include <fmt/format.h>

#include "apps/study_options.hpp"
#include "metahill/study/reference.hpp"

namespace metahill::cli {
namespace {

class Schema final : public Command {
 public:
  void declare(Arguments& arguments) override { declare_plugins(arguments, plugins_); }

  int run() override {
    load_plugins(plugins_);
    fmt::print("{}", schema_json());
    return exit_done;
  }

 private:
  std::vector<std::string> plugins_;
};

const Registered<Schema> schema_command("schema", "Print the study format as JSON Schema");

}  // namespace
}  // namespace metahill::cli
