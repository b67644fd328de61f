#include "metahill/study/tuning.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "metahill/study/candidates.hpp"
#include "metahill/study/limits.hpp"

namespace metahill {
namespace {

/// So many candidates each run until they have had so many seeds.
struct Stage {
  int candidates, seeds;
};

int round_of(const Tuning& tuning) { return std::max(1, tuning.candidates.front().trial.sampling.round); }

/// A search spends two fifths of its runs on finding candidates. On a grid all get `seeds`, for its curves.
int first_seeds(const Tuning& tuning) {
  if (tuning.budget == 0) return tuning.seeds;
  return static_cast<int>(in_whole_rounds((2 * tuning.seeds + 4) / 5, round_of(tuning)));
}

/// Successive halving: all candidates, then a quarter, and so on down to two. The later stages share equally
/// what the first leaves of the budget; on a grid they add half to its cost, or four candidates' worth.
std::vector<Stage> stages_of(const Tuning& tuning, int candidates) {
  std::vector<Stage> stages{{candidates, first_seeds(tuning)}};
  if (candidates < 2) return stages;
  std::vector<int> sizes{std::min(candidates, std::max(3, (candidates + 3) / 4))};
  while (sizes.back() > 2) sizes.push_back((sizes.back() + 1) / 2);
  std::int64_t spare = tuning.budget == 0 ? std::int64_t{tuning.seeds} * std::max(candidates / 2, 4)
                                          : std::int64_t{tuning.seeds - stages[0].seeds} * candidates;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const std::int64_t share = spare / static_cast<std::int64_t>(sizes.size() - i) / sizes[i];
    const auto room = static_cast<int>(std::min<std::int64_t>(share, limits::seeds - stages.back().seeds));
    const int more = room - room % round_of(tuning);
    if (more > 0) stages.push_back({sizes[i], stages.back().seeds + more});
    spare -= std::int64_t{more} * sizes[i];
  }
  return stages;
}

/// The candidates' scores, turned so that lower is better.
class Standings {
 public:
  Standings(const Tuning& tuning, const std::function<Scores(const Candidate&)>& scores_of)
      : tuning_(tuning) {
    for (const Candidate& candidate : tuning.candidates) {
      Scores& own = scores.emplace_back(scores_of(candidate));
      if (own.fault.empty() && candidate.trial.metric(tuning.metric)->better == Better::higher)
        std::ranges::transform(own.values, own.values.begin(), std::negate());
      losses.push_back(own.fault.empty() ? mean_of(own.values) : std::numeric_limits<double>::infinity());
      if (own.fault.empty()) order.push_back(static_cast<int>(losses.size()) - 1);
    }
    std::ranges::stable_sort(order, {},
                             [&](int i) { return std::pair(-tuning.candidates[i].seeds, losses[i]); });
  }

  /// The first so many of those that got furthest. The defaults stay in, for the winner to be measured
  /// against.
  [[nodiscard]] std::vector<int> leaders(int count, int seeds) const {
    std::vector<int> kept = order;
    std::erase_if(kept, [&](int i) { return tuning_.candidates[i].seeds < seeds; });
    std::stable_partition(kept.begin(), kept.end(), [&](int i) { return i == tuning_.defaults; });
    kept.resize(std::min<std::size_t>(kept.size(), count));
    return kept;
  }

  /// The first in order, unless its gain over the defaults may well be luck: within two standard errors, and
  /// also within a quarter of the deviation from seed to seed.
  [[nodiscard]] std::optional<int> winner() const {
    if (order.empty()) return std::nullopt;
    if (!tuning_.defaults || !scores[*tuning_.defaults].fault.empty()) return order.front();
    const auto challenger = std::ranges::find_if(order, [&](int i) { return i != *tuning_.defaults; });
    if (challenger == order.end()) return tuning_.defaults;
    // It has fewer seeds than the defaults if those ahead of it have failed.
    std::vector<double> gains = scores[*challenger].values;
    for (std::size_t i = 0; i < gains.size(); ++i) gains[i] = scores[*tuning_.defaults].values[i] - gains[i];
    const double gain = mean_of(gains);
    double squares = 0;
    for (const double one : gains) squares += (one - gain) * (one - gain);
    const auto count = static_cast<double>(gains.size());
    const double deviation = std::sqrt(squares / std::max(count - 1, 1.0));
    return gain > deviation * std::min(2 / std::sqrt(count), 0.25) ? *challenger : *tuning_.defaults;
  }

  /// Whether all candidates have the same score on every seed that they share.
  [[nodiscard]] bool all_tie() const {
    return order.size() > 1 && order.size() == scores.size() &&
           std::ranges::all_of(scores, [&](const Scores& own) {
             return std::equal(own.values.begin(), own.values.end(), scores[order.front()].values.begin());
           });
  }

  std::vector<Scores> scores;
  std::vector<double> losses;  ///< the means; infinite after a fault
  std::vector<int> order;      ///< of those with no fault: by seeds had, then by loss

 private:
  static double mean_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
  }

  const Tuning& tuning_;
};

/// False if there is none.
bool start_new_candidates(Tuning& tuning) {
  const bool any = tuning.candidates.back().seeds == 0;
  for (Candidate& candidate : tuning.candidates) candidate.seeds = first_seeds(tuning);
  return any;
}

}  // namespace

void begin_tuning(Cell& cell, const Job& wanted, const std::shared_ptr<Cache>& cache) {
  Tuning& tuning = *cell.tuning;
  add_first_candidates(tuning, wanted, cache);
  tuning.seeds = static_cast<int>(in_whole_rounds(tuning.seeds, round_of(tuning)));
  start_new_candidates(tuning);
  cell.job = tuning.candidates.front().reported;
  cell.job.key.clear();
  if (tuning.metric.empty()) tuning.metric = cell.job.headline;
}

void advance_tuning(Cell& cell, const std::function<Scores(const Candidate&)>& scores_of,
                    const std::shared_ptr<Cache>& cache) {
  Tuning& tuning = *cell.tuning;
  const Standings standings(tuning, scores_of);
  const int reached = std::ranges::max_element(tuning.candidates, {}, &Candidate::seeds)->seeds;
  if (reached == first_seeds(tuning)) {
    add_promising_candidates(tuning, standings.losses, cache);
    if (start_new_candidates(tuning)) return;
  }
  const std::vector<Stage> stages = stages_of(tuning, static_cast<int>(tuning.candidates.size()));
  if (const auto next = std::ranges::upper_bound(stages, reached, {}, &Stage::seeds); next != stages.end()) {
    const std::vector<int> leaders = standings.leaders(next->candidates, reached);
    if (leaders.size() > 1) {
      for (const int leader : leaders) tuning.candidates[leader].seeds = next->seeds;
      return;
    }
  }
  tuning.decided = true;
  tuning.winner = standings.winner();
  tuning.tied = standings.all_tie();
  if (tuning.winner) {
    cell.job = tuning.candidates[*tuning.winner].reported;
  } else {
    tuning.fault = standings.scores.front().fault;
  }
}

std::int64_t most_tuning_runs(const Tuning& tuning) {
  const bool all_known = tuning.budget == 0 || grid_size(tuning) < tuning.budget;
  if (!all_known) return std::int64_t{tuning.budget} * tuning.seeds;
  std::int64_t runs = 0;
  int seeds = 0;
  for (const Stage& stage : stages_of(tuning, static_cast<int>(tuning.candidates.size())))
    runs += std::int64_t{stage.candidates} * (stage.seeds - std::exchange(seeds, stage.seeds));
  return runs;
}

}  // namespace metahill
