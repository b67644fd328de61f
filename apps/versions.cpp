#include "metahill/results/versions.hpp"

#include <fmt/format.h>

#include "apps/command.hpp"

namespace metahill::cli {
namespace {

class Versions final : public Command {
 public:
  void declare(Arguments& arguments) override { arguments.required("dir", folder_, "A results folder"); }

  int run() override {
    fmt::print("{}", versions_text(folder_));
    return exit_done;
  }

 private:
  std::string folder_;
};

const Registered<Versions> versions_command(
    "versions", "List a study's versions, each of which any command opens as DIR@N");

}  // namespace
}  // namespace metahill::cli
