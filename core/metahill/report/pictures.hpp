#pragma once

#include <functional>

#include "metahill/report/cast.hpp"
#include "metahill/study/pairing.hpp"

namespace metahill {

/// Figures that come from playing stored runs again, on all cores. Where that fails, the reason stands in
/// their place.
class Pictures {
 public:
  struct OfCell {
    block::Blocks players, knowledge;  ///< see Portrait::draw
  };

  /// `cache` may hold what the study has already read or trained.
  Pictures(const Cast& cast, std::shared_ptr<Cache> cache);

  /// A portrait of each cell's first run that is ok.
  [[nodiscard]] std::vector<OfCell> of_cells(std::span<const int> cells);
  /// The study's `pictures`.
  [[nodiscard]] block::Blocks requested();
  /// Why a run could not be played again, if one could not.
  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  struct Request {
    int cell = 0, seed = 1;
    std::function<Json(const Pairing&, const Run&, const std::vector<FieldLayout>&)> draw;
  };

  /// What each `draw` returns or, as a string, why it could not.
  [[nodiscard]] std::vector<Json> answer(const std::vector<Request>& requests);

  const Cast& cast_;
  const Results& results_;
  std::shared_ptr<Cache> cache_;
  std::string fault_;
};

}  // namespace metahill
