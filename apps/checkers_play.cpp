#include <iostream>

#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "apps/command.hpp"
#include "envs/checkers/notation.hpp"
#include "envs/checkers/pdn.hpp"
#include "envs/checkers/player.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/support/files.hpp"

namespace metahill::cli {
namespace {

class CheckersPlay final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.optional("--player", player_,
                       "From `metahill checkers save`; by default samuel first trains for 300 games");
    arguments.integer("--depth", depth_, 1, checkers::deepest_search,
                      "The plies that it looks ahead; by default 6");
    arguments.flag("--white", white_, "You move second");
    arguments.optional("--fen", fen_, "The position to start from");
    arguments.integer("--seed", seed_, 1, 1'000'000, "For its training and its choice among equal moves");
    arguments.optional("-o,--out", file_, "The game is added to this PDN file");
  }

  int run() override {
    using checkers::Colour;
    const Colour own = white_ ? Colour::white : Colour::black;
    game_.restart(fen_.empty() ? checkers::first_position : checkers::parse_fen(fen_), own);
    const std::vector<float> weights =
        player_.empty() ? std::vector<float>() : checkers::read_player(player_);
    const std::string earlier = earlier_games();
    const auto save = [&](std::optional<std::string_view> result) {
      write_file(file_, earlier + pdn_text(game_,
                                           {{"Black", white_ ? "samuel" : "person"},
                                            {"White", white_ ? "person" : "samuel"}},
                                           result));
    };
    save(std::nullopt);  // a file that cannot be written fails now, and not after the game
    const checkers::FixedPlayer machine{LinearEvaluation::of(weights.empty() ? trained() : weights), depth_};
    Random random(seed_);
    std::optional<std::string_view> result;
    while (!result && game_.ending() == checkers::Ending::none) {
      if (game_.opponents_turn()) {
        const checkers::Board before = game_.board();
        game_.play(machine.choose(game_, random));
        fmt::print("It plays {}.\n", checkers::move_text(before, game_.moves().back()));
      } else {
        result = persons_turn();
      }
      save(result);  // after every move, so that Ctrl-C loses nothing
    }
    fmt::print("{}Result: {}. The game is in {}.\n", checkers::diagram(game_.board(), own),
               result.value_or(game_.result()), file_);
    return exit_done;
  }

 private:
  /// Refuses a file of another kind, which the game would spoil.
  [[nodiscard]] std::string earlier_games() const {
    if (!std::filesystem::is_regular_file(file_)) return "";
    const std::string text = read_file(file_);
    if (boost::trim_copy(text).empty()) return "";
    const auto is_legal = [](const checkers::PdnGame& game) { return !game.fault; };
    if (std::ranges::none_of(checkers::read_pdn(file_).games, is_legal))
      throw InputError(
          fmt::format("{}: holds no legal game, so it is left alone; give -o another file", file_));
    return text + "\n";
  }

  [[nodiscard]] std::vector<float> trained() const {
    const Pairing pairing({.environment = {"checkers"}, .learner = {"samuel"}, .episodes = 300});
    std::vector<float> state = play(pairing, {seed_}).front().state;
    state.resize(state_layout(pairing).front().size);
    return state;
  }

  /// Returns the result, if the person resigns or stops.
  std::optional<std::string_view> persons_turn() {
    const checkers::Board board = game_.board();
    fmt::print("\n{}", checkers::diagram(board, game_.own_side()));
    for (std::string line;;) {
      fmt::print("Your move ({}; or resign, quit): ",
                 checkers::move_list(board, checkers::legal_moves(board)));
      std::fflush(stdout);
      if (!std::getline(std::cin, line)) return "*";
      boost::trim(line);
      if (line == "quit") return "*";
      if (line == "resign") return white_ ? "1-0" : "0-1";
      const std::vector<checkers::Move> meant = checkers::moves_meant(board, line);
      if (meant.size() == 1) {
        game_.play(meant.front());
        return std::nullopt;
      }
      fmt::print("{}\n", meant.empty() ? checkers::why_illegal(board, line)
                                       : "That could be several captures; give every square.");
    }
  }

  std::string player_, fen_, file_ = "games.pdn";
  int depth_ = 6, seed_ = 1;
  bool white_ = false;
  checkers::Game game_;
};

const Registered<CheckersPlay> checkers_play_command("checkers play",
                                                     "Play against a trained player in the terminal");

}  // namespace
}  // namespace metahill::cli
