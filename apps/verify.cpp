#include "metahill/runner/verify.hpp"

#include <fmt/format.h>

#include "apps/command.hpp"
#include "metahill/study/identity.hpp"

namespace metahill::cli {
namespace {

class Verify final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("dir", folder_, "A results folder");
    arguments.integer("--sample", sample_, 1, 1'000'000, "Runs of each cell; by default 4");
    arguments.flag("--all", all_, "Every run");
    arguments.integer("--threads", threads_, 1, 1024, "By default, one for each core");
  }

  int run() override {
    const Results results(folder_);
    const Verification found = verify(results, all_ ? 0 : sample_, threads_);
    fmt::print("{} stored runs pass their checksums.\n", found.stored);
    if (found.damaged > 0) fmt::print("{} are damaged; `metahill run` computes them again.\n", found.damaged);
    if (results.build() != this_build())
      fmt::print("Another build computed them.\n  theirs: {}\n  this:   {}\n", results.build(), this_build());
    for (const std::string& cell : found.incomparable) fmt::print("Not compared: {}\n", cell);
    for (const std::string& run : found.different) fmt::print("Differs: {}\n", run);
    fmt::print("{} of {} recomputed runs are identical.\n", found.recomputed - std::ssize(found.different),
               found.recomputed);
    const bool sound =
        found.recomputed > 0 && found.damaged == 0 && found.incomparable.empty() && found.different.empty();
    return sound ? exit_done : exit_failed;
  }

 private:
  std::string folder_;
  int sample_ = 4, threads_ = 0;
  bool all_ = false;
};

const Registered<Verify> verify_command("verify", "Compute stored runs again, and compare them bit for bit");

}  // namespace
}  // namespace metahill::cli
