#pragma once

#include "metahill/api/percept.hpp"

namespace metahill {

/// A learner that can state its policy exactly also derives from this. Worlds sample any other.
class MoveOdds {
 public:
  struct Odds {
    double down = 0, up = 0;
  };

  virtual ~MoveOdds() = default;
  /// The chances of a full move each way on that axis. Axes are independent.
  [[nodiscard]] virtual Odds odds(const Percept& percept, std::size_t axis) = 0;
};

}  // namespace metahill
