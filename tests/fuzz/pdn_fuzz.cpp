#include "fuzz.hpp"
#include "metahill/envs/checkers/pdn.hpp"

void parse(const std::string& text) { std::ignore = metahill::checkers::parse_pdn(text, "fuzz"); }
