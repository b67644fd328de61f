#include "envs/landmark/survey.hpp"

#include "metahill/api/learner.hpp"
#include "metahill/api/move_odds.hpp"

namespace metahill {
namespace {

using Chances = std::vector<std::pair<Point, double>>;

Chances chances_of_moves(Probe& learner) {
  constexpr int samples = 16;
  Chances chances;
  auto* exact = dynamic_cast<MoveOdds*>(&learner.learner());
  if (exact == nullptr) {
    for (int sample = 0; sample < samples; ++sample) {
      const std::span<const float> action = learner.act();
      chances.push_back({{nearest(clip(action[0], -1, 1)), nearest(clip(action[1], -1, 1))}, 1.0 / samples});
    }
    return chances;
  }
  const auto on_axis = [&](std::size_t axis) {
    const auto [down, up] = exact->odds(learner.percept(), axis);
    return std::array<std::pair<float, double>, 3>{{{-1, down}, {0, 1 - down - up}, {1, up}}};
  };
  const auto across = on_axis(0);
  for (const auto& [dy, chance_y] : on_axis(1)) {
    for (const auto& [dx, chance_x] : across) chances.push_back({{dx, dy}, chance_x * chance_y});
  }
  return chances;
}

}  // namespace

Survey::Survey(const Terrain& terrain, Probe& learner, const std::function<void(Point, Percept&)>& stand_at) {
  const auto z = [&](Point at) { return terrain.payoff(at.x, at.y); };
  for (const int cell : terrain.open_cells) {
    const Point from = Terrain::place_of(cell);
    stand_at(from, learner.percept());
    Point mean;
    for (const auto& [move, chance] : chances_of_moves(learner)) {
      const Point to = terrain.after(from, move);
      height += chance * (z(to) - z(from));
      mean = {mean.x + static_cast<float>(chance) * (to.x - from.x),
              mean.y + static_cast<float>(chance) * (to.y - from.y)};
    }
    mean_moves.emplace_back(from, mean);
    uphill += mean.x * (terrain.tree.x - from.x) + mean.y * (terrain.tree.y - from.y) > 1e-4F ? 1 : 0;
  }
  uphill /= static_cast<double>(mean_moves.size());
}

}  // namespace metahill
