#include <fmt/format.h>

#include "command.hpp"
#include "metahill/envs/checkers/player.hpp"
#include "metahill/envs/checkers/terms.hpp"
#include "metahill/results/results.hpp"
#include "metahill/results/store.hpp"

namespace metahill::cli {
namespace {

class CheckersSave final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("dir", folder_, "A results folder");
    arguments.optional("--env", environment_, "Not needed if the study has one");
    arguments.optional("--learner", learner_, "Likewise");
    arguments.integer("--seed", seed_, 1, 1'000'000, "The run; by default 1");
    arguments.required("-o,--out", file_, "A text file");
  }

  int run() override {
    const Results results(folder_);
    const SavedStates states =
        results.states(results.plan().cells[find_cell(results.plan(), environment_, learner_)], seed_);
    std::span<const float> rest = states.runs.front();
    for (const auto& [name, size] : states.fields) {
      if (name == "weights" && size == checkers::term_names().size()) {
        write_file(file_, checkers::player_text(rest.first(size)));
        return exit_done;
      }
      rest = rest.subspan(size);
    }
    throw InputError(fmt::format("{} on {} keeps no weight for each of the checkers terms", states.learner,
                                 states.environment));
  }

 private:
  std::string folder_, environment_, learner_, file_;
  int seed_ = 1;
};

const Registered<CheckersSave> checkers_save_command(
    "checkers save", "Save a run's weights as a player, for `play` or as an opponent");

}  // namespace
}  // namespace metahill::cli
