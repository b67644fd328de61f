#pragma once

#include "metahill/results/results.hpp"
#include "metahill/study/json_forms.hpp"

namespace metahill {

/// Figures that come from playing stored runs again, on all cores. Each request gives a list of figures, or
/// the reason why there are none.
class Pictures {
 public:
  /// `cache` may hold what the study has already read or trained.
  Pictures(const Results& results, std::shared_ptr<Cache> cache);

  /// For each cell's first run: what it knew before and after, its weights' history, and players if wanted.
  [[nodiscard]] std::vector<Json> of_cells(const std::vector<int>& cells, bool players) const;
  /// The study's `pictures`.
  [[nodiscard]] std::vector<Json> requested() const;

 private:
  struct Request {
    int cell, seed;
    const Picture* picture;
    bool players;
  };

  [[nodiscard]] std::vector<Json> answer(const std::vector<Request>& requests) const;

  const Results& results_;
  std::shared_ptr<Cache> cache_;
};

}  // namespace metahill
