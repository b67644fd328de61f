#pragma once

#include <string>
#include <vector>

#include "envs/checkers/pdn.hpp"
#include "envs/checkers/player.hpp"
#include "metahill/api/cache.hpp"
#include "metahill/api/parameters.hpp"

namespace metahill::checkers {

/// What the environment's parameters come to: who is played, from which positions, and whose games are the
/// standard.
struct Fixtures {
  /// Throws ParameterError.
  Fixtures(const Parameters& parameters, Cache& cache);

  std::optional<FixedPlayer> opponent;  ///< None if the learner plays itself.
  FixedPlayer test_opponent;
  std::shared_ptr<const std::vector<Board>> openings;
  std::shared_ptr<const PdnFile> masters;  ///< May be null.
  std::vector<std::string> caveats;
};

}  // namespace metahill::checkers
