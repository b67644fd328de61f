#include "envs/checkers/notation.hpp"
#include "tests/fuzz/fuzz.hpp"

void parse(const std::string& text) {
  using namespace metahill::checkers;
  const Board board = parse_fen(text);
  if (parse_fen(fen(board)) != board) __builtin_trap();
}
