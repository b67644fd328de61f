#include "metahill/study/mistakes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "metahill/support/errors.hpp"

namespace metahill {
namespace {

constexpr std::size_t most_messages = 100;

}  // namespace

std::string Mistakes::placed(const Node& where, const std::string& text) const {
  const std::string place = where.line > 0 ? fmt::format("{}:{}", file_, where.line) : "--set";
  return fmt::format("{}: {:.80}{}{}", place, where.key, where.key.empty() ? "" : ": ", text);
}

void Mistakes::add(const Node& where, const std::string& cause_and_fix) {
  ++count_;
  std::pair message{where.line, placed(where, cause_and_fix)};
  if (messages_.size() < most_messages && std::ranges::count(messages_, message) == 0) {
    messages_.push_back(std::move(message));
  }
}

void Mistakes::raise() const {
  if (messages_.empty()) return;
  if (messages_.size() == 1) throw InputError(messages_.front().second);
  auto sorted = messages_;
  std::ranges::stable_sort(sorted, {}, &std::pair<int, std::string>::first);
  std::string all =
      fmt::format("{}{} mistakes", sorted.size(), sorted.size() == most_messages ? " or more" : "");
  for (const auto& message : sorted) all += "\n" + message.second;
  throw InputError(all);
}

}  // namespace metahill
