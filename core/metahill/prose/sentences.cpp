#include "metahill/prose/sentences.hpp"

#include <cmath>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/tuning_notes.hpp"

namespace metahill {
namespace {

const std::string& title_of(const Plan& plan, int cell) {
  return distinct_title(plan.learners[plan.cells[cell].learner], plan.learners);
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
  const bool failures = std::ranges::any_of(ranking.rows, &RankingRow::failed);
  return text + (failures ? ". A learner with failed runs ranks after all that have none." : ".");
}

std::string pair_of(const Plan& plan, const Comparison& one, const char* word) {
  return fmt::format("{} {} {}", title_of(plan, one.a), word, title_of(plan, one.b));
}

bool identical(const Comparison& one) { return one.tie() && one.inference.variance == 0; }

/// What it would take to settle a difference that is not significant.
std::string outlook(const Plan& plan, const Comparison& one) {
  const double detectable = one.detectable();
  const std::string reach = std::isnan(detectable)
                                ? "There are too few runs for any test to succeed"
                                : fmt::format("This study could detect about {}", rounded(detectable, 2));
  if (const std::optional<int> seeds = one.seeds_needed()) {
    std::string more_groups;
    for (const int cell : {one.a, one.b}) {
      const Job& job = plan.cells[cell].job;
      if (job.groups > 1 && !job.shared.empty())
        more_groups = fmt::format(", and {}s in proportion", job.shared);
    }
    return fmt::format("{}; to detect this one, a fresh study would need about {} seeds{}.", reach,
                       fmt::group_digits(*seeds), more_groups);
  }
  if (one.tie() || std::isnan(detectable)) return reach + ".";
  return reach + (one.inference.lasting > 0 ? "; to detect this one would take more rows, not more seeds."
                                            : "; no number of seeds would detect one so small.");
}

/// Those that are not significant, with the better learner first, and from the top of the ranking down.
std::vector<Comparison> open_comparisons(const Ranking& ranking) {
  std::map<int, std::size_t> places;
  for (std::size_t place = 0; place < ranking.ranked.size(); ++place) places[ranking.ranked[place]] = place;
  std::vector<Comparison> open;
  for (const Comparison& one : ranking.comparisons) {
    if (!one.established()) open.push_back(places[one.a] < places[one.b] ? one : one.reversed());
  }
  std::ranges::sort(open, {}, [&](const Comparison& one) { return std::pair{places[one.b], places[one.a]}; });
  return open;
}

void say_what_is_significant(const Plan& plan, const Ranking& ranking, Texts& sentences) {
  constexpr std::size_t most_explained = 3;
  if (plan.reference || ranking.ranked.size() > Analysis::most_compared_in_pairs)
    sentences.push_back(
        fmt::format("Each is tested only against {}.", title_of(plan, ranking.comparisons[0].b)));
  Texts alike;
  Texts others;
  std::size_t explained = 0;
  const std::vector<Comparison> open = open_comparisons(ranking);
  for (const Comparison& one : open) {
    if (identical(one)) {
      alike.push_back(pair_of(plan, one, "and"));
    } else if (explained++ < most_explained) {
      sentences.push_back(fmt::format("{}: {}, a difference of {}. {}",
                                      one.tie() ? "A tie" : "Not significant", pair_of(plan, one, "against"),
                                      rounded(one), outlook(plan, one)));
    } else {
      others.push_back(pair_of(plan, one, "against"));
    }
  }
  if (others.size() > most_explained) {
    sentences.push_back(
        fmt::format("{} more of the {} differences are not significant; the table of comparisons "
                    "has them all.",
                    others.size(), ranking.comparisons.size()));
  } else if (!others.empty()) {
    sentences.push_back(fmt::format("Also not significant: {}.", some_of(others)));
  }
  if (!alike.empty()) sentences.push_back(fmt::format("A tie in every run: {}.", some_of(alike)));
  if (open.size() < ranking.comparisons.size())
    sentences.push_back(
        fmt::format("Every {}tested difference is significant.", open.empty() ? "" : "other "));
}

}  // namespace

Texts sentences_on(const Analysis& analysis, const Ranking& ranking) {
  const Plan& plan = analysis.plan;
  Texts sentences;
  if (ranking.ranked.empty()) return sentences;
  if (ranking.metric.better != Better::neither && ranking.ranked.size() > 1)
    sentences.push_back(order_of(plan, ranking));
  if (std::string unequal = unequal_budgets(plan, plan.cells[ranking.ranked[0]].environment);
      !unequal.empty())
    sentences.push_back(std::move(unequal));
  int fewest = std::numeric_limits<int>::max();
  int most = 0;
  for (const int cell : ranking.ranked) {
    const int count = analysis.mean(cell, ranking.metric.name).count;
    if (count > 1) fewest = std::min(fewest, count);
    most = std::max(most, count);
  }
  if (most == 1) sentences.emplace_back("One run is too few for an interval or a test.");
  if (most > 1 && !ranking.comparisons.empty()) say_what_is_significant(plan, ranking, sentences);
  if (most > 1 && ranking.comparisons.empty() && ranking.ranked.size() > 1 && plan.reference)
    sentences.push_back(fmt::format("Nothing is tested, as the reference, {}, has no result here.",
                                    plan.learners[*plan.reference].name));
  if (fewest < 5)
    sentences.emplace_back(
        "With fewer than five runs, intervals and tests hold only if runs are normally distributed.");
  return sentences;
}

std::string some_of(const Texts& items, std::string_view separator) {
  constexpr std::size_t most = 6;
  const std::span<const std::string> shown = std::span(items).first(std::min(most, items.size()));
  return fmt::format("{}{}", fmt::join(shown, separator),
                     items.size() > most ? fmt::format("{}and {} more", separator, items.size() - most) : "");
}

}  // namespace metahill
