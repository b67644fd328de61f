#include <fmt/format.h>

#include "envs/reward/drawing.hpp"
#include "envs/reward/grid_map.hpp"
#include "metahill/api/environment.hpp"

namespace metahill {
namespace {

/// A walker on a map of letters. The state's number is Gymnasium's observation.
template <class R>
class Grid final : public BasicEnvironment<R> {
 public:
  static constexpr bool runs_wide = true;

  static AboutEnvironment about() {
    return {
        .name = "grid",
        .summary = "Walk to the goal on a map: the cliff, a frozen lake, or your own",
        .parameters =
            {
                Parameter::texts("map", {"cliff"},
                                 "cliff, frozen-lake, frozen-lake-8, or rows of S start, G goal, . floor, "
                                 "# wall, C cliff, F ice and H hole. The world's kind is lake if it has ice, "
                                 "or else maze"),
                Parameter::choice(
                    "reward", {"auto", "steps", "goal"},
                    "-1 for each step, or else 1 at the goal; auto takes goal if the map has ice"),
                Parameter::real("fall_reward", GridMap::usual_fall_reward,
                                "in place of the -1, for a step onto a cliff or a hole")
                    .within(-1e6, 0)
                    .from(Origin::source)
                    .unless("reward", "goal"),
                Parameter::real("slip", GridMap::usual_slip,
                                "on a map with ice, the chance that a move goes to one side or the other")
                    .within(0, 1)
                    .from(Origin::source),
                Parameter::choice("senses", {"one-hot", "position"},
                                  "a 1 among 0s for the walker's place, or its column and row"),
            },
        .max_steps = 0};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    const auto map = std::make_shared<const GridMap>(parameters);
    World world{.kind = map->has(GridMap::ice) ? "lake" : "maze",
                .offer = {.channels = {Channel::senses, Channel::reward},
                          .action = {ActionKind::choice},
                          .senses = {"column", "row"},
                          .states = map->size(),
                          .sense_ranges = {{0, static_cast<float>(map->width - 1)},
                                           {0, static_cast<float>(map->height - 1)}}},
                .data = map,
                .max_steps = map->max_steps,
                .senses_may_be_empty = true};
    const bool pays_at_goal = std::ranges::min(map->reward) >= 0;
    world.returns.high = std::max(0.F, std::ranges::max(map->reward));
    if (pays_at_goal) world.returns.low = 0;
    for (const GridMap::Direction& way : map->ways) world.offer.action.names.emplace_back(way.name);
    if (parameters.text("senses") == "one-hot") {
      world.offer.senses.clear();
      for (int place = 0; place < map->size(); ++place)
        world.offer.senses.push_back(fmt::format("place {}", place));
      world.offer.sense_ranges.assign(map->size(), {0, 1});
    }
    // Few steps are no merit where a hole ends the walk.
    for (Metric& metric : world.metrics) {
      if (metric.series == "steps" && map->has(GridMap::hole)) metric.better = Better::neither;
    }
    world.metrics.push_back({"success_rate", "share of the episodes that reached a goal", Better::higher,
                             Metric::From::mean, "score", 0, 1});
    return world;
  }

  explicit Grid(const EnvironmentSetup& setup)
      : map_(setup.world.data_as<GridMap>()), one_hot_(setup.parameters.text("senses") == "one-hot") {}

  void begin_episode(Mask<R> starting, R /*trained*/, BasicRandom<R>& tasks) override {
    const R start = tasks.below(static_cast<int>(map_.starts.size()), starting);
    place_ = select(starting, gather(map_.starts, start), place_);
  }

  void observe(BasicPercept<R>& percept) override { sense(place_, percept); }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& noise) override {
    constexpr float directions = GridMap::directions;
    R way = action[0];
    if (map_.slip > 0) {
      const R draw = noise.uniform();
      way += select(draw < map_.slip / 2, R(directions - 1), indicator(draw < map_.slip));
      way = select(way >= directions, way - directions, way);
    }
    const R move = place_ * directions + way;
    place_ = gather(map_.leads_to, move);
    feedback.moved[0] = way;
    feedback.reward = gather(map_.reward, move);
    return gather(map_.outcome, move);
  }

  bool carry(Carry& /*carry*/) override { return true; }

  void draw(Scene& scene) override { draw_grid_walk(map_, static_cast<int>(in_lane(place_, 0)), scene); }

  void illustrate(Probe& learner, Scene& scene) override {
    std::vector<float> choices(map_.size());
    for (int place = 0; place < map_.size(); ++place) {
      sense(static_cast<float>(place), learner.percept());
      choices[place] = learner.act()[0];
    }
    draw_grid_policy(map_, choices, scene);
  }

 private:
  template <class Number>
  void sense(const Number& place, BasicPercept<Number>& percept) const {
    percept.state = place;
    if (one_hot_) {
      float other = 0;
      for (Number& sense : percept.senses) sense = indicator(place == other++);
    } else if (!percept.senses.empty()) {
      const auto width = static_cast<float>(map_.width);
      percept.senses[1] = floor((place + 0.5F) / width);
      percept.senses[0] = place - percept.senses[1] * width;
    }
  }

  R place_ = 0.F;
  const GridMap& map_;
  bool one_hot_;
};

METAHILL_REGISTER(Grid);

}  // namespace
}  // namespace metahill
