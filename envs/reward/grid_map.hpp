#pragma once

#include <array>
#include <string>
#include <vector>

#include "metahill/api/parameters.hpp"

namespace metahill {

/// A grid's places, numbered row by row from the top left, and the rules of moving among them.
struct GridMap {
  /// The letters of a map.
  enum Ground : char { floor = '.', ice = 'F', start = 'S', goal = 'G', wall = '#', cliff = 'C', hole = 'H' };
  struct Direction {
    const char* name;
    int right, down;
  };
  static constexpr int directions = 4;
  static constexpr double usual_slip = 2 / 3.0, usual_fall_reward = -100;

  /// Throws ParameterError for a map that will not do.
  explicit GridMap(const Parameters& parameters);

  [[nodiscard]] int size() const { return static_cast<int>(ground.size()); }
  [[nodiscard]] bool has(Ground kind) const { return ground.find(kind) != std::string::npos; }
  /// Whether the walker can be asked to act there.
  [[nodiscard]] bool is_open(int place) const {
    return ground[place] == floor || ground[place] == ice || ground[place] == start;
  }

  int width = 0, height = 0;
  std::string ground;
  /// In the order of the actions. Neighbours in it are at right angles.
  std::array<Direction, directions> ways{};
  float slip = 0;
  int max_steps = 0;
  std::vector<float> starts;
  /// Of each move, at place * directions + direction: where it leads, what it pays, and its code(Outcome).
  std::vector<float> leads_to, reward, outcome;
};

}  // namespace metahill
