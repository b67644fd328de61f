#include "envs/landmark/terrain.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace metahill {
namespace {

Point point_of(const Reals& pair, const char* key) {
  if (pair.size() != 2) throw ParameterError(key, to_text(pair) + " is not a point; write [x, y]");
  return {static_cast<float>(pair[0]), static_cast<float>(pair[1])};
}

void build_wall(const Reals& wall, Terrain& terrain) {
  if (wall.size() != 4)
    throw ParameterError("walls",
                         to_text(wall) + " is not a block of cells; write two corners, [x1, y1, x2, y2]");
  for (int cell = 0; cell < Terrain::cells; ++cell) {
    const auto [x, y] = Terrain::place_of(cell);
    terrain.walled[cell] =
        terrain.walled[cell] || ((x - wall[0]) * (x - wall[2]) <= 0 && (y - wall[1]) * (y - wall[3]) <= 0);
  }
  terrain.has_walls = true;
}

/// Outward from the tree, breadth first.
void find_ways(Terrain& terrain) {
  std::vector<int> reached;
  std::array<bool, Terrain::cells> seen = terrain.walled;
  for (const int cell : terrain.open_cells) {
    if (!terrain.at_tree(Terrain::place_of(cell).x, Terrain::place_of(cell).y)) continue;
    reached.push_back(cell);
    seen[cell] = true;
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const Point to = Terrain::place_of(reached[next]);
    for (int move = 0; move < 9; ++move) {
      const int up = move / 3 - 1;
      const Point from = terrain.after(to, {static_cast<float>(move % 3 - 1), static_cast<float>(up)});
      const int cell = Terrain::cell_at(from.x, from.y);
      if (std::exchange(seen[cell], true)) continue;
      terrain.way[cell] = {to.x - from.x, to.y - from.y};
      reached.push_back(cell);
    }
  }
  const auto cut_off = static_cast<int>(std::ranges::find(seen, false) - seen.begin());
  if (cut_off == Terrain::cells && !reached.empty()) return;
  throw ParameterError("walls",
                       fmt::format("the tree is out of reach from the cell [{}, {}]; leave a gap",
                                   cut_off % Terrain::side, cut_off / Terrain::side % Terrain::side));
}

}  // namespace

Terrain::Terrain(const Parameters& parameters) : tree(point_of(parameters.reals("tree"), "tree")) {
  const Rows& given = parameters.rows("landmarks");
  if (given.size() != landmark_count)
    throw ParameterError("landmarks", "give four: north, south, east and west");
  for (std::size_t i = 0; i < landmark_count; ++i) landmarks.at(i) = point_of(given[i], "landmarks");
  for (const Reals& wall : parameters.rows("walls")) build_wall(wall, *this);
  for (int cell = 0; cell < cells; ++cell) {
    if (!walled.at(cell)) open_cells.push_back(cell);
  }
  if (has_walls) find_ways(*this);
}

Point Terrain::after(Point from, Point move) const {
  const Point to{clip(from.x + move.x, 0, last), clip(from.y + move.y, 0, last)};
  return walled.at(cell_at(to.x, to.y)) ? from : to;
}

}  // namespace metahill
