#pragma once

#include "metahill/report/blocks.hpp"
#include "metahill/runner/replay.hpp"

namespace metahill {

/// What one run's learner made of its training.
struct Portrait {
  const Pairing& pairing;
  const Run& run;
  const std::vector<FieldLayout>& layout;
  std::string who;   ///< "alvis on trunk"
  std::string name;  ///< for saved files

  /// {"players": one task, played before and after training; "knowledge": what the world draws of the learner
  /// at those times, and the history of its weights}. Each is a list of blocks, which may be empty.
  [[nodiscard]] Json draw() const;
};

}  // namespace metahill
