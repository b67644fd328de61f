#include "envs/checkers/variants.hpp"

#include <algorithm>
#include <array>

#include <boost/algorithm/string.hpp>
#include <fmt/format.h>

#include "envs/checkers/notation.hpp"
#include "metahill/support/errors.hpp"

namespace metahill::checkers {

namespace {

/// Whether all its words suit English checkers, as those of "American pool" and "Suicide checkers" do not.
bool may_name_english(std::string_view value) {
  constexpr std::array<std::string_view, 12> suitable{"",         "8x8",      "english",  "american",
                                                      "british",  "straight", "standard", "normal",
                                                      "checkers", "draughts", "from",     "position"};
  std::vector<std::string> words;
  boost::split(words, boost::to_lower_copy(std::string(value)), boost::is_any_of(" ,/()-_?"));
  return std::ranges::all_of(words,
                             [&](const std::string& word) { return std::ranges::count(suitable, word) > 0; });
}

}  // namespace

void check_game_type(std::string_view tag, std::string_view value) {
  using Variant = std::pair<int, std::string_view>;
  constexpr int english = 21;
  constexpr std::array<Variant, 14> variants{{{0, "chess"},
                                              {20, "international draughts (10x10)"},
                                              {22, "Italian draughts"},
                                              {23, "American pool checkers"},
                                              {24, "Spanish draughts"},
                                              {25, "Russian draughts"},
                                              {26, "Brazilian draughts"},
                                              {27, "Canadian draughts (12x12)"},
                                              {28, "Portuguese draughts"},
                                              {29, "Czech draughts"},
                                              {30, "Turkish draughts"},
                                              {31, "Thai draughts"},
                                              {40, "Frisian draughts"},
                                              {41, "Spantsiretti draughts"}}};
  const std::string_view type = value.substr(0, value.find(','));
  const std::vector<int> numbers = numbers_in(type);
  if (numbers.empty() ||
      (numbers.front() != english && type.find_first_not_of("0123456789 ") != std::string_view::npos)) {
    if (may_name_english(value)) return;
    throw OtherVariant(fmt::format("{}, by its {} tag", excerpt(value), tag));
  }
  if (numbers.front() == english) return;
  const auto* known = std::ranges::find(variants, numbers.front(), &Variant::first);
  throw OtherVariant(fmt::format(
      "{}, by its {} of {}", known == variants.end() ? "another game" : known->second, tag, numbers.front()));
}

void check_squares_are_numbered(std::string_view move) {
  if (move.find_first_of("abcdefghABCDEFGH") == 0 &&
      move.find_first_not_of("abcdefghABCDEFGH12345678-xX:!?") == std::string_view::npos &&
      !numbers_in(move).empty()) {
    throw OtherVariant(fmt::format("a variant with lettered squares, such as Russian draughts (it opens {})",
                                   excerpt(move)));
  }
}

void check_first_move(std::string_view move, bool italian_tags) {
  const std::vector<int> path = numbers_in(move);
  const auto leads = [&](int first_from, int last_from, int first_to) {
    return path.size() == 2 && path[0] >= first_from && path[0] <= last_from && path[1] >= first_to &&
           path[1] < first_from;
  };
  if (leads(31, 35, 26)) {
    throw OtherVariant(
        fmt::format("international draughts (10x10), to judge by its first move, {}", excerpt(move)));
  }
  if (leads(21, 24, 17)) {
    throw OtherVariant(fmt::format("{} (White opens, with {})",
                                   italian_tags ? "Italian draughts, to judge by its tags"
                                                : "a variant such as Italian or Spanish draughts",
                                   excerpt(move)));
  }
}

}  // namespace metahill::checkers
