#include "metahill/prose/sentences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/tuning_notes.hpp"

namespace metahill {
namespace {

const std::string& title_of(const Plan& plan, int cell) {
  return plan.learners[plan.cells[cell].learner].title;
}

/// "a (3.1)", or "a and b (3.1)" for all who share the place.
std::string holders_of(int place, const Plan& plan, const Ranking& ranking) {
  Texts titles;
  for (const RankingRow& row : ranking.rows) {
    if (row.place == place) titles.push_back(title_of(plan, row.cell));
  }
  return fmt::format("{} ({})", some_of(titles, titles.size() == 2 ? " and " : ", "),
                     rounded(ranking.rows[place - 1].means[0].value));
}

std::string order_of(const Plan& plan, const Ranking& ranking) {
  const auto sharing = [&](int place) {
    return static_cast<int>(std::ranges::count(ranking.rows, place, &RankingRow::place));
  };
  const int second = sharing(1) + 1;
  const int last = ranking.rows[ranking.ranked.size() - 1].place;
  if (last == 1) return holders_of(1, plan, ranking) + " tie.";
  std::string text =
      fmt::format("{} {} first, then {}{}", holders_of(1, plan, ranking), second > 2 ? "tie for" : "comes",
                  holders_of(second, plan, ranking), sharing(second) > 1 ? ", which tie" : "");
  if (last > second)
    text +=
        fmt::format("; {} {} last", holders_of(last, plan, ranking), sharing(last) > 1 ? "tie for" : "is");
  return text + ".";
}

}  // namespace

Texts sentences_on(const Analysis& analysis, const Ranking& ranking) {
  const Plan& plan = analysis.plan;
  Texts sentences;
  if (ranking.metric.better != Better::neither && ranking.ranked.size() > 1)
    sentences.push_back(order_of(plan, ranking));
  if (ranking.comparisons.empty()) return sentences;
  if (std::string unequal = unequal_budgets(plan, plan.cells[ranking.ranked[0]].environment);
      !unequal.empty())
    sentences.push_back(std::move(unequal));
  Texts open;
  for (const Comparison& one : ranking.comparisons) {
    if (!one.established()) open.push_back(title_of(plan, one.a) + " against " + title_of(plan, one.b));
  }
  if (plan.reference || ranking.ranked.size() > Analysis::most_compared_in_pairs)
    sentences.push_back(
        fmt::format("Each is tested only against {}.", title_of(plan, ranking.comparisons[0].b)));
  sentences.push_back(open.empty() ? "Every tested difference is significant."
                                   : "Not significant: " + some_of(open) + ".");
  if (plan.seeds < 6) sentences.emplace_back("There are too few runs for any test to succeed.");
  return sentences;
}

std::string some_of(const Texts& items, std::string_view separator) {
  constexpr std::size_t most = 6;
  const std::span<const std::string> shown = std::span(items).first(std::min(most, items.size()));
  return fmt::format("{}{}", fmt::join(shown, separator),
                     items.size() > most ? fmt::format("{}and {} more", separator, items.size() - most) : "");
}

}  // namespace metahill
