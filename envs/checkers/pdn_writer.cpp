#include <cctype>

#include <fmt/format.h>

#include "envs/checkers/notation.hpp"
#include "envs/checkers/pdn.hpp"

namespace metahill::checkers {
namespace {

std::string tag_line(std::string_view name, std::string_view value) {
  std::string escaped;
  for (const char c : value) {
    if (c == '"' || c == '\\') escaped += '\\';
    escaped += std::iscntrl(static_cast<unsigned char>(c)) != 0 ? ' ' : c;
  }
  return fmt::format("[{} \"{}\"]\n", name, escaped);
}

}  // namespace

std::string pdn_text(const Game& game, const PdnTags& tags, std::optional<std::string_view> result) {
  const std::string_view outcome = result.value_or(game.result());
  std::string text;
  for (const auto& [name, value] : tags) text += tag_line(name, value);
  text += tag_line("Result", outcome) + tag_line("GameType", "21");
  if (game.start() != first_position) text += tag_line("FEN", fen(game.start()));

  constexpr std::size_t width = 79;
  std::string line;
  const auto add = [&](std::string_view word) {
    if (line.size() + 1 + word.size() > width) text += "\n" + std::exchange(line, "");
    line += line.empty() ? "" : " ";
    line += word;
  };
  int number = 0;
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
    const bool black = game.before(ply).turn == Colour::black;
    const std::string move = move_text(game.before(ply), game.moves()[ply]);
    add(black || ply == 0 ? fmt::format("{}{} {}", ++number, black ? "." : "...", move) : move);
  }
  add(outcome);
  return text + "\n" + line + "\n\n";
}

}  // namespace metahill::checkers
