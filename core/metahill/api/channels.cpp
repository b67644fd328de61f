#include "metahill/api/channels.hpp"

#include <array>

namespace metahill {

std::vector<std::string> Channels::names() const {
  constexpr std::array all{"senses",  "cue",        "body",      "success", "payoff",
                           "teacher", "successors", "game tree", "reward"};
  std::vector<std::string> held;
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (has(static_cast<Channel>(i))) held.emplace_back(all[i]);
  }
  return held;
}

std::string name_of(ActionKind kind) {
  constexpr std::array all{"no action", "a bounded vector", "opposed motors", "a pattern",
                           "a class",   "a numbered move",  "a choice"};
  return all.at(static_cast<std::size_t>(kind));
}

std::vector<std::string> numbered(const std::string& stem, int count) {
  std::vector<std::string> names;
  for (int i = 1; i <= count; ++i) names.push_back(stem + std::to_string(i));
  return names;
}

}  // namespace metahill
