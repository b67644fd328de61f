#include <fmt/format.h>

#include "apps/cell_options.hpp"
#include "metahill/results/results.hpp"
#include "metahill/study/saved_states.hpp"

namespace metahill::cli {
namespace {

class Save final : public Command {
 public:
  void declare(Arguments& arguments) override {
    cell_.declare(arguments);
    arguments.integer("--seed", seed_, 1, 1'000'000, "One run; by default all");
    arguments.required("-o,--out", file_, "A JSON file");
  }

  int run() override {
    const Results results(cell_.folder);
    const SavedStates states = results.states(results.plan().cells[cell_.index_in(results)], seed_);
    results.write_output(file_, to_json_text(states));
    fmt::print("Saved {} run(s) in {}\n", states.runs.size(), file_);
    return exit_done;
  }

 private:
  CellOptions cell_;
  std::string file_;
  int seed_ = 0;
};

const Registered<Save> save_command("save", "Save what a learner's runs learned, for `start_from`");

}  // namespace
}  // namespace metahill::cli
