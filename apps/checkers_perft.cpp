#include <fmt/format.h>

#include "apps/command.hpp"
#include "envs/checkers/notation.hpp"

namespace metahill::cli {
namespace {

class CheckersPerft final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.integer("depth", depth_, 0, 20,
                      "Plies to look ahead; each takes five times as long as the last");
    arguments.optional("--fen", fen_, "The position to start from");
  }

  int run() override {
    fmt::print("{}\n", checkers::perft(checkers::parse_fen(fen_), depth_));
    return exit_done;
  }

 private:
  int depth_ = 0;
  std::string fen_ = "B:W21-32:B1-12";
};

const Registered<CheckersPerft> checkers_perft("checkers perft", "Count the lines of play of a given length");

}  // namespace
}  // namespace metahill::cli
