#include "metahill/study/load.hpp"
#include "tests/fuzz/fuzz.hpp"

void parse(const std::string& text) { std::ignore = metahill::parse_study(text); }
