#pragma once

#include "envs/landmark/terrain.hpp"
#include "metahill/api/environment.hpp"

namespace metahill {

/// What a frozen learner would do from every open cell.
struct Survey {
  /// `stand_at` fills in the percept for a place.
  Survey(const Terrain& terrain, Probe& learner, const std::function<void(Point, Percept&)>& stand_at);

  std::vector<std::pair<Point, Point>> mean_moves;  ///< from where, and by how much
  /// Equation 4 of Itti's lecture 9:  S(w) = sum over x of E[z(x + y(x, w)) - z(x)].  It is exact for a
  /// learner with MoveOdds, and else the mean of 16 answers at each place.
  double height = 0;
  double uphill = 0;  ///< the share of the places at which the mean move points toward the tree
};

}  // namespace metahill
