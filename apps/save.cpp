#include <fmt/format.h>

#include "command.hpp"
#include "metahill/results/results.hpp"
#include "metahill/results/store.hpp"
#include "metahill/study/saved_states.hpp"

namespace metahill::cli {
namespace {

class Save final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("dir", folder_, "A results folder");
    arguments.optional("--env", environment_, "Not needed if the study has one");
    arguments.optional("--learner", learner_, "Likewise");
    arguments.integer("--seed", seed_, 1, 1'000'000, "One run; by default all");
    arguments.required("-o,--out", file_, "A JSON file");
  }

  int run() override {
    const Results results(folder_);
    const SavedStates states =
        results.states(results.plan().cells[find_cell(results.plan(), environment_, learner_)], seed_);
    write_file(file_, to_json_text(states));
    fmt::print("Saved {} run(s) in {}\n", states.runs.size(), file_);
    return exit_done;
  }

 private:
  std::string folder_, environment_, learner_, file_;
  int seed_ = 0;
};

const Registered<Save> save_command("save", "Save what a cell's runs learned, for `start_from`");

}  // namespace
}  // namespace metahill::cli
