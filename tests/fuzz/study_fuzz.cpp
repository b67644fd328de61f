#include "fuzz.hpp"
#include "metahill/study/load.hpp"

void parse(const std::string& text) { std::ignore = metahill::parse_study(text); }
