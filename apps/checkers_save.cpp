#include <fmt/format.h>

#include "apps/cell_options.hpp"
#include "envs/checkers/player.hpp"
#include "envs/checkers/terms.hpp"
#include "metahill/results/results.hpp"

namespace metahill::cli {
namespace {

class CheckersSave final : public Command {
 public:
  void declare(Arguments& arguments) override {
    cell_.declare(arguments);
    arguments.integer("--seed", seed_, 1, 1'000'000, "The run; by default 1");
    arguments.required("-o,--out", file_, "A text file");
  }

  int run() override {
    const Results results(cell_.folder);
    const SavedStates states = results.states(results.plan().cells[cell_.index_in(results)], seed_);
    std::span<const float> rest = states.runs.front();
    for (const auto& [name, size] : states.fields) {
      if (name == "weights" && size == checkers::term_names().size()) {
        results.write_output(file_, checkers::player_text(rest.first(size)));
        return exit_done;
      }
      rest = rest.subspan(size);
    }
    throw InputError(fmt::format("{} on {} keeps no weight for each of the checkers terms", states.learner,
                                 states.environment));
  }

 private:
  CellOptions cell_;
  std::string file_;
  int seed_ = 1;
};

const Registered<CheckersSave> checkers_save_command(
    "checkers save", "Save a run's weights as a player, for `play` or as an opponent");

}  // namespace
}  // namespace metahill::cli
