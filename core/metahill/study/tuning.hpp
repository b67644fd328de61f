#pragma once

#include <functional>

#include "metahill/study/plan.hpp"

// Tuning goes in stages: batches of candidates on a few seeds, then ever fewer leaders on ever more. Each
// stage follows from the scores of the earlier ones alone, so threads, shards and interruptions change
// nothing.
namespace metahill {

/// What a candidate's runs gave.
struct Scores {
  std::vector<double> values;  ///< of the tuning's metric, seed by seed
  std::string fault;           ///< of the first run that has none; the candidate then cannot win
};

/// Sets up the first stage of a cell whose tuning has its axes, and gives the cell a job with no key.
void begin_tuning(Cell& cell, const Job& wanted, const std::shared_ptr<Cache>& cache);

/// Once every candidate has had its seeds: sets up the next stage, or decides and gives the cell its job.
void advance_tuning(Cell& cell, const std::function<Scores(const Candidate&)>& scores_of,
                    const std::shared_ptr<Cache>& cache);

/// The runs that all stages take together, at most.
[[nodiscard]] std::int64_t most_tuning_runs(const Tuning& tuning);

/// The least multiple of `round` that is at least `seeds`.
[[nodiscard]] constexpr std::int64_t in_whole_rounds(std::int64_t seeds, std::int64_t round) {
  return round > 1 ? (seeds + round - 1) / round * round : seeds;
}

}  // namespace metahill
