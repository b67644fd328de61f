#include "fuzz.hpp"
#include "metahill/envs/checkers/notation.hpp"

void parse(const std::string& text) {
  using namespace metahill::checkers;
  const Board board = parse_fen(text);
  if (parse_fen(fen(board)) != board) __builtin_trap();
}
