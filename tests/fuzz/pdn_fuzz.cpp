#include "envs/checkers/pdn.hpp"
#include "tests/fuzz/fuzz.hpp"

void parse(const std::string& text) { std::ignore = metahill::checkers::parse_pdn(text, "fuzz"); }
