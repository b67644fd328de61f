#pragma once

#include "metahill/study/plan.hpp"

// Which settings a cell's tuning tries. tuning.hpp decides how many seeds each gets, and which wins.
namespace metahill {

/// How many settings the axes give, the defaults aside.
[[nodiscard]] double grid_size(const Tuning& tuning);

/// Adds the defaults and the whole grid or, if that is past the budget, a third of the budget spread over it.
/// Throws what `Pairing` throws for a point of a whole grid; a search passes over such points.
void add_first_candidates(Tuning& tuning, const Job& wanted, const std::shared_ptr<Cache>& cache);

/// Adds a batch where the candidates' `losses` make a gain likely. None, once the budget or the grid is used
/// up.
void add_promising_candidates(Tuning& tuning, const std::vector<double>& losses,
                              const std::shared_ptr<Cache>& cache);

}  // namespace metahill
