#include "metahill/support/errors.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace metahill {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  const auto folded = [](unsigned char letter) { return std::tolower(letter); };
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (folded(letter) == folded(b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view unknown, std::span<const std::string> known) {
  if (known.empty()) return "there is none to choose from";
  constexpr std::size_t most_listed = 40;
  constexpr std::size_t longest_compared = 100;
  const std::string choices =
      fmt::format("{}{}", fmt::join(known.first(std::min(known.size(), most_listed)), ", "),
                  known.size() > most_listed ? ", ..." : "");
  const auto distance = [&](const std::string& name) {
    return edit_distance(unknown.substr(0, longest_compared), name);
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  if (distance(nearest) > std::max<std::size_t>(2, unknown.size() / 2)) return "choose from: " + choices;
  return fmt::format("did you mean '{}'? Choose from: {}", nearest, choices);
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 80;
  std::size_t size = std::min(text.size(), longest);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // not within a character
  std::string result(text.substr(0, size));
  std::ranges::replace_if(
      result, [](unsigned char letter) { return letter < ' '; }, ' ');
  return "'" + result + (size < text.size() ? "...'" : "'");
}

}  // namespace metahill
