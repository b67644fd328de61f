#include "envs/reward/grid_map.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "metahill/api/outcome.hpp"

namespace metahill {
namespace {

struct NamedMap {
  std::string_view name, rows;
  int max_steps;
};

/// Gymnasium's CliffWalking-v1, FrozenLake-v1 and FrozenLake8x8-v1. The first has no time limit there.
constexpr int usual_limit = 10'000;
constexpr std::array<NamedMap, 3> named_maps{{
    {"cliff", "............ ............ ............ SCCCCCCCCCCG", usual_limit},
    {"frozen-lake", "SFFF FHFH FFFH HFFG", 100},
    {"frozen-lake-8", "SFFFFFFF FFFFFFFF FFFHFFFF FFFFFHFF FFFHFFFF FHHFFFHF FHFFHFHF FFFHFFFG", 200},
}};

[[noreturn]] void refuse_map(const std::string& cause) { throw ParameterError("map", cause); }

/// A row ends at any blank, so a list of rows and a block of lines read alike.
Texts rows_in(const Texts& typed) {
  Texts rows;
  for (const std::string& text : typed) {
    std::istringstream words(text);
    for (std::string row; words >> row;) rows.push_back(row);
  }
  return rows;
}

void require_letters(const Texts& rows) {
  constexpr std::size_t most_places = 4096;
  constexpr const char* legend = "S start, G goal, . floor, # wall, C cliff, F ice and H hole";
  if (rows.empty()) refuse_map(fmt::format("it is empty; write rows of {}", legend));
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t stranger = rows[i].find_first_not_of("SG.#CFH");
    if (stranger != std::string::npos && rows.size() == 1) {
      refuse_map(fmt::format("there is no map '{}'; {}, or write rows of {}", rows[0],
                             suggest(rows[0], Texts{"cliff", "frozen-lake", "frozen-lake-8"}), legend));
    }
    if (stranger != std::string::npos)
      refuse_map(fmt::format("row {}, '{}', has an unknown letter in column {}; the letters are {}", i + 1,
                             rows[i], stranger + 1, legend));
    if (rows[i].size() != rows[0].size())
      refuse_map(
          fmt::format("row {} has {} places, but row 1 has {}", i + 1, rows[i].size(), rows[0].size()));
  }
  if (rows.size() * rows[0].size() > most_places)
    refuse_map(
        fmt::format("it has {} places, and the most is {}", rows.size() * rows[0].size(), most_places));
}

/// The place that a move steps onto. An edge or a wall stops it.
int neighbour(const GridMap& map, int place, const GridMap::Direction& way) {
  const int column = std::clamp(place % map.width + way.right, 0, map.width - 1);
  const int row = std::clamp(place / map.width + way.down, 0, map.height - 1);
  const int onto = row * map.width + column;
  return map.ground[onto] == GridMap::wall ? place : onto;
}

void require_way_to_goal(const GridMap& map) {
  for (const float start : map.starts) {
    std::vector<bool> seen(map.ground.size());
    std::vector<int> frontier{static_cast<int>(start)};
    while (!frontier.empty() && map.ground[frontier.back()] != GridMap::goal) {
      const int place = frontier.back();
      frontier.pop_back();
      if (seen[place] || !map.is_open(place)) continue;
      seen[place] = true;
      for (const GridMap::Direction& way : map.ways) frontier.push_back(neighbour(map, place, way));
    }
    if (frontier.empty())
      refuse_map(
          fmt::format("no way leads from the S in row {} to a G", static_cast<int>(start) / map.width + 1));
  }
}

/// A value that the map would leave without effect.
void refuse_unread(const Parameters& parameters, bool has_ice, bool pays_at_goal) {
  if (!has_ice && parameters.real("slip") > 0 && parameters.at("slip") != Value(GridMap::usual_slip))
    throw ParameterError("slip", "this map has no ice; write its floor as F, or use `action_noise`");
  if (pays_at_goal && parameters.at("fall_reward") != Value(GridMap::usual_fall_reward))
    throw ParameterError("fall_reward", "here only the goal pays; add `reward: steps`");
}

void lay_out_moves(GridMap& map, bool pays_at_goal, float fall_reward) {
  for (int place = 0; place < map.size(); ++place) {
    for (const GridMap::Direction& way : map.ways) {
      const int onto = neighbour(map, place, way);
      const char ground = map.ground[onto];
      const bool falls = ground == GridMap::cliff || ground == GridMap::hole;
      map.leads_to.push_back(ground == GridMap::cliff ? map.starts[0] : static_cast<float>(onto));
      if (pays_at_goal) {
        map.reward.push_back(ground == GridMap::goal ? 1 : 0);
      } else {
        map.reward.push_back(falls ? fall_reward : -1);
      }
      map.outcome.push_back(code(ground == GridMap::goal   ? Outcome::success
                                 : ground == GridMap::hole ? Outcome::failure
                                                           : Outcome::running));
    }
  }
}

}  // namespace

GridMap::GridMap(const Parameters& parameters) : max_steps(usual_limit) {
  Texts rows = rows_in(parameters.texts("map"));
  for (const NamedMap& named : named_maps) {
    if (rows.size() != 1 || rows[0] != named.name) continue;
    rows = rows_in({std::string(named.rows)});
    max_steps = named.max_steps;
  }
  require_letters(rows);
  width = static_cast<int>(rows[0].size());
  height = static_cast<int>(rows.size());
  for (const std::string& row : rows) ground += row;
  for (int place = 0; place < size(); ++place) {
    if (ground[place] == start) starts.push_back(static_cast<float>(place));
  }
  if (starts.empty()) refuse_map("it has no start; mark one with S");
  if (!has(goal)) refuse_map("it has no goal; mark one with G");

  // Gymnasium numbers the actions one way round on its cliff, and the other way on its lakes.
  ways = {{{"up", 0, -1}, {"right", 1, 0}, {"down", 0, 1}, {"left", -1, 0}}};
  if (has(ice)) std::ranges::reverse(ways);
  slip = has(ice) ? parameters.real("slip") : 0;
  require_way_to_goal(*this);
  const std::string& pays = parameters.text("reward");
  const bool pays_at_goal = pays == "goal" || (pays == "auto" && has(ice));
  refuse_unread(parameters, has(ice), pays_at_goal);
  lay_out_moves(*this, pays_at_goal, parameters.real("fall_reward"));
}

}  // namespace metahill
