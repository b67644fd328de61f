#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "apps/command.hpp"
#include "envs/checkers/pdn.hpp"

namespace metahill::cli {
namespace {

class CheckersRead final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("file", file_, "PDN games, or FEN positions");
  }

  int run() override {
    using Json = nlohmann::ordered_json;
    const checkers::PdnFile file = checkers::read_pdn(file_);
    std::size_t number = 0;
    std::size_t plies = 0;
    std::map<std::string, int> results;
    Json errors = Json::array();
    for (const checkers::PdnGame& game : file.games) {
      ++number;
      ++results[game.result];
      for (const checkers::Stretch& stretch : game.stretches) plies += stretch.moves.size();
      if (!game.fault) continue;
      errors.push_back({{"game", number},
                        {"game_line", game.first_line},
                        {"line", game.fault->line},
                        {"cause", game.fault->cause}});
    }
    const Json summary{{"games", number},  {"legal_games", number - errors.size()},
                       {"plies", plies},   {"results", results},
                       {"errors", errors}, {"skipped_lines", file.skipped_lines}};
    fmt::print("{}\n", summary.dump(2, ' ', false, Json::error_handler_t::replace));
    return exit_done;
  }

 private:
  std::string file_;
};

const Registered<CheckersRead> checkers_read("checkers read", "Check a PDN file under English rules");

}  // namespace
}  // namespace metahill::cli
